import { byUsage, rated, type Charge } from '@/lib/domain/cost/bill';
import { NotKnown, orUnknown, type Reader } from '@/lib/domain/cost/reader';

/** What a gp3 volume has without paying more. */
const GP3_BASE = { iops: 3000, throughput: 125 };
const ROOT_DEVICE = /^\/dev\/(xvda|sda1?)$/;
const AS_IS_USUAL = 'Assumed, since the image decides';

export function volume(read: Reader): Charge[] {
  return disk('Disk', read, read.number('Size'), 'gp2');
}

/** The disks of one instance. Its image gives it a root disk, unless a mapping says what that is. */
export function disksOf(read: Reader, rootSize: number, isAssumed = true): Charge[] {
  return orUnknown('Disks', () => {
    if (read.isComputed('BlockDeviceMappings'))
      throw new NotKnown('BlockDeviceMappings is not known before the launch');
    const byDevice = new Map<string, Reader>();
    for (const mapping of read.eachOfAll('BlockDeviceMappings.*')) {
      // A name that is looked up is nearly always the image's root device.
      const device = mapping.shown('DeviceName') ?? '/dev/xvda';
      byDevice.set(device, byDevice.get(device)?.over(mapping) ?? mapping);
    }
    const mapped = [...byDevice].flatMap(([device, mapping]) => {
      const [ebs] = mapping.each('Ebs');
      return ebs && !mapping.has('NoDevice') ? { device, ebs } : [];
    });
    const charges = mapped.flatMap(({ device, ebs }) =>
      orUnknown(`Disk ${device}`, () =>
        ROOT_DEVICE.test(device)
          ? disk('Root disk', ebs, ebs.number('VolumeSize') ?? rootSize, 'gp3')
          : disk(`Disk ${device}`, ebs, ebs.number('VolumeSize'), 'gp2'),
      ),
    );
    if (mapped.some(({ device }) => ROOT_DEVICE.test(device))) return charges;
    const note = isAssumed ? AS_IS_USUAL : undefined;
    return [rated(`Root disk, ${rootSize} GB gp3`, 'ebs:gp3', rootSize, note), ...charges];
  });
}

function disk(name: string, read: Reader, size: number | undefined, usualType: string): Charge[] {
  if (size === undefined) throw new NotKnown('Its size is that of a snapshot');
  const type = read.text('VolumeType') ?? usualType;
  const base = type === 'gp3' ? GP3_BASE : { iops: 0, throughput: Infinity };
  const iops = /^(gp3|io)/.test(type) ? (read.number('Iops') ?? 0) - base.iops : 0;
  const throughput = (read.number('Throughput') ?? 0) - base.throughput;
  return [
    rated(`${name}, ${size} GB ${type}`, `ebs:${type}`, size),
    ...speedOf(`ebs:${type}`, iops, throughput),
    ...(type === 'standard' ? [byUsage('I/O requests')] : []),
  ];
}

/** For what is provisioned beyond the base. */
export function speedOf(key: string, iops: number, throughput: number): Charge[] {
  return [
    ...(iops > 0 ? [rated(`${iops} paid IOPS`, `${key}:iops`, iops)] : []),
    ...(throughput > 0 ? [rated(`${throughput} paid MiB/s`, `${key}:throughput`, throughput)] : []),
  ];
}
