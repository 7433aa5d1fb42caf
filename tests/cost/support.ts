import { privateSocketDir } from '@/lib/local/data-dir';
import { socketUrl } from '@/lib/server/db/embedded/start';

/** An instance at $0.0104 an hour, a 73 GB disk at $0.008 and an Elastic IP at $0.005. */
export const PRICED = `
Parameters:
  Size: { Type: String, Default: t3.micro, AllowedValues: [t3.micro, t3.large] }
  Fail: { Type: String, Default: '' }
  Password: { Type: String, NoEcho: true, Default: the-default-password }
Resources:
  Address:
    Type: AWS::EC2::EIP
    Properties: { Tags: [{ Key: Note, Value: !Ref Password }] }
  Server:
    Type: AWS::EC2::Instance
    DependsOn: Address
    Metadata: { Simulator: { Fail: !Ref Fail } }
    Properties:
      ImageId: ami-0123456789abcdef0
      InstanceType: !Ref Size
      BlockDeviceMappings: [{ DeviceName: /dev/xvda, Ebs: { VolumeSize: 73, VolumeType: gp3 } }]
      Tags: [{ Key: CostCenter, Value: '=42' }]
  Link:
    Type: AWS::EC2::EIPAssociation
    Properties: { InstanceId: !Ref Server, AllocationId: !GetAtt Address.AllocationId }
  Queue: { Type: AWS::SQS::Queue }`;

export const [AWAKE, ASLEEP, LARGE] = [0.0234, 0.013, 0.0962];

export const PRICED_FILES = { 'template.yaml': PRICED, 'blueprint.yaml': 'tags: [web, demo]' };

export const databaseUrlOf = ({ databaseUrl, dataDir }) =>
  databaseUrl ?? socketUrl(privateSocketDir(dataDir));
