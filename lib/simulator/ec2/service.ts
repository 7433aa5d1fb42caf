import {
  describeImages,
  describeInstances,
  getConsoleOutput,
  rebootInstances,
  startInstances,
  stopInstances,
} from '../services/instances';
import {
  describeInstanceAttribute,
  modifyInstanceAttribute,
  modifyNetworkInterfaceAttribute,
} from '../services/instance-attributes';
import { runAction } from '../http/query-service';
import type { Service } from '../http/types';
import { xmlDocument } from '../http/xml';
import { describing } from './describe';
import { KEY_PAIRS, SECURITY_GROUPS, SUBNETS, VPCS, ZONES } from './listings';
import { deleteSnapshot, describeSnapshots } from './snapshots';
import {
  ADDRESSES,
  INTERNET_GATEWAYS,
  NAT_GATEWAYS,
  NETWORK_ACLS,
  ROUTE_TABLES,
} from './vpc-parts';

const NAMESPACE = 'http://ec2.amazonaws.com/doc/2016-11-15/';

const ACTIONS = {
  DeleteSnapshot: deleteSnapshot,
  DescribeAddresses: describing(ADDRESSES),
  DescribeAvailabilityZones: describing(ZONES),
  DescribeImages: describeImages,
  DescribeInstanceAttribute: describeInstanceAttribute,
  DescribeInstances: describeInstances,
  DescribeInternetGateways: describing(INTERNET_GATEWAYS),
  DescribeKeyPairs: describing(KEY_PAIRS),
  DescribeNatGateways: describing(NAT_GATEWAYS),
  DescribeNetworkAcls: describing(NETWORK_ACLS),
  DescribeRouteTables: describing(ROUTE_TABLES),
  DescribeSecurityGroups: describing(SECURITY_GROUPS),
  DescribeSnapshots: describeSnapshots,
  DescribeSubnets: describing(SUBNETS),
  DescribeVpcs: describing(VPCS),
  GetConsoleOutput: getConsoleOutput,
  ModifyInstanceAttribute: modifyInstanceAttribute,
  ModifyNetworkInterfaceAttribute: modifyNetworkInterfaceAttribute,
  RebootInstances: rebootInstances,
  StartInstances: startInstances,
  StopInstances: stopInstances,
};

/** EC2 has a dialect of the Query protocol to itself. */
export const EC2: Service = {
  answer(call, context) {
    const { name, result } = runAction(ACTIONS, call, context, '.');
    const fields = { requestId: call.requestId, ...result };
    return { status: 200, body: xmlDocument(`${name}Response`, fields, NAMESPACE, 'item') };
  },
  refuse({ code, message, status }, RequestID) {
    const Errors = { Error: { Code: code, Message: message } };
    return { status, body: xmlDocument('Response', { Errors, RequestID }) };
  },
};
