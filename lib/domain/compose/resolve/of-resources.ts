import { parameterNamesOf } from '@/lib/domain/compose/declarations';
import { betweenCommas, type Piece } from '@/lib/domain/compose/pieces';
import type { CopyRange } from '@/lib/domain/compose/references';
import { copiesOf, type Copy, type Group } from '@/lib/domain/compose/setting';
import { SECRET_ATTRIBUTES } from '@/lib/domain/template/no-echo';
import {
  BadReference,
  ownStack,
  refuse,
  refuseSecret,
  requireAmong,
  SECRET_TYPE,
  type Asked,
} from './asked';

const PLAIN_ATTRIBUTE = /^((Private|Public)(Ip|DnsName)|AvailabilityZone|CidrBlock|GroupId)$/;

const PLAIN_REF =
  /^AWS::(EC2::(Instance|Subnet|VPC|Volume|SecurityGroup|EIP)|SecretsManager::Secret)$/;

/** The copies that a range names. Without one it is the reference's own. */
export function copiesIn(group: Group, range: CopyRange | undefined, own?: Copy): Copy[] {
  const [lead] = group.members;
  if (!range) {
    if (own?.group === group) return [own];
    throw refuse(
      `${lead} has a count, so say which copy this means.`,
      'Put [1] after the name for the first, or [*] for all',
    );
  }
  if (range.from < 1 || range.to < range.from)
    throw refuse('Copies count from 1, and a range goes upward.');
  if (range.isOne && range.from > group.copies) {
    const message = `There is no ${lead}${range.from}, since the count is ${group.copies}.`;
    throw new BadReference({ message, input: group.input });
  }
  return copiesOf(group).slice(range.from - 1, range.to);
}

export function ofResource(asked: Asked): Piece[] {
  const {
    setting,
    scope,
    range,
    names: [name, ...rest],
  } = asked;
  const stack = ownStack(asked);
  const { resources, path } = stack.file;
  const id = requireAmong(
    `${path} has no resource`,
    name,
    resources.map(({ logicalId }) => logicalId),
  );
  const group = setting.groupOf(stack, id);
  if (range && !group) throw refuse(`${id} has no count, so it has no copies to pick from.`);
  const ids = group ? copiesIn(group, range, scope.copy).map(({ index }) => id + index) : [id];
  if (scope.place === 'script' && ids.includes(`${scope.resource}${scope.copy?.index ?? ''}`))
    throw refuse(
      `The UserData of ${scope.resource} cannot refer to ${scope.resource} itself, which does not exist yet.`,
      'Fix the value under "each", read it on the host, or use a step',
    );

  const attribute = rest.join('.');
  const type = resources.find(({ logicalId }) => logicalId === id)?.type ?? '';
  if (SECRET_ATTRIBUTES.has(`${type} ${attribute}`)) refuseSecret(asked, `${id}.${attribute}`);
  const isPlain = attribute
    ? PLAIN_ATTRIBUTE.test(attribute) && type.startsWith('AWS::EC2::')
    : PLAIN_REF.test(type);
  return betweenCommas(
    ids.map((each): Piece[] => [
      { expression: attribute ? { 'Fn::GetAtt': [each, attribute] } : { Ref: each }, isPlain },
    ]),
  );
}

export function secretArn(asked: Asked): Piece[] {
  const { file } = ownStack(asked);
  const secrets = file.resources.filter(({ type }) => type === SECRET_TYPE);
  const parameters = parameterNamesOf(file).filter((each) => !asked.setting.secretInputs.has(each));
  const name = asked.names.join('.');
  if (parameters.includes(name)) return [{ expression: { Ref: name }, isPlain: false }];
  requireAmong(
    `${file.path} has no ${SECRET_TYPE}`,
    name,
    secrets.map(({ logicalId }) => logicalId),
  );
  return ofResource(asked);
}
