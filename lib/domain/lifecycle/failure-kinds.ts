export type Mender = 'user' | 'admin';

export interface Explanation {
  kind: string;
  /** Who can mend it: whoever launched, or only someone who can change the blueprint or the account. */
  actor: Mender | null;
  explanation: string;
  hint: string;
}

export const EARLY_VALIDATION = /EarlyValidation|Validation failed with \d+ error/i;

/** The reasons that AWS gives most often. The first that matches is used. */
export const FAILURE_KINDS: (Explanation & { reason: RegExp })[] = [
  {
    kind: 'cancelled',
    reason: /^The launch was cancelled by /i,
    actor: null,
    explanation: 'Someone stopped the launch before it was complete.',
    hint: 'Change the inputs if they were at fault, and launch again.',
  },
  {
    kind: 'simulated',
    reason: /^Simulated failure/i,
    actor: 'user',
    explanation:
      'The simulator was told to make this fail. On AWS, its own words would stand here, with what to do about them.',
    hint: 'Try again without the failure.',
  },
  {
    kind: 'failure_signal',
    reason: /Received (\d+ )?FAILURE signal|WaitCondition received failed message/i,
    actor: 'admin',
    explanation: 'The start-up script ran and reported that it failed.',
    hint: 'Its output shows the step at fault. Unless that comes from an input, the script in the blueprint needs mending.',
  },
  {
    kind: 'no_signal',
    reason:
      /Failed to receive \d+ resource signal|Received \d+ SUCCESS signal|WaitCondition timed out/i,
    actor: 'admin',
    explanation:
      'CloudFormation waited for the start-up script to report success, and heard nothing in time.',
    hint: 'The script failed before cfn-signal, or the instance has no route to CloudFormation. Launch with rollback off to look inside it.',
  },
  {
    kind: 'custom_no_answer',
    reason:
      /did not receive a response from your Custom Resource|Custom Resource failed to stabilize/i,
    actor: 'admin',
    explanation: "The custom resource's function never answered CloudFormation.",
    hint: 'It crashed, timed out or cannot reach S3. Its log shows which.',
  },
  {
    kind: 'custom_failed',
    reason: /Received response status \[FAILED\]|See (the )?details in CloudWatch Log/i,
    actor: 'admin',
    explanation: "The custom resource's function ran and reported a failure.",
    hint: "Its log shows why. Unless that comes from an input, the function's code or role needs mending.",
  },
  {
    kind: 'early_validation',
    reason: EARLY_VALIDATION,
    actor: 'admin',
    explanation:
      'AWS checked the template before it began and refused it. The details are given only to a separate call, which did not get them.',
    hint: 'Allow the target\'s credentials cloudformation:DescribeEvents, or run "aws cloudformation describe-events --stack-name" with the id of the stack.',
  },
  {
    kind: 'hook',
    reason: /hook\(s\)(\/validation)? failed|Hook failed/i,
    actor: 'admin',
    explanation: 'A hook, which is a rule that the account applies to CloudFormation, refused it.',
    hint: "The blueprint must meet the rule, or the hook's owner must exempt it.",
  },
  {
    kind: 'termination_protection',
    reason: /TerminationProtection/i,
    actor: 'admin',
    explanation: 'Someone turned on termination protection for the stack, outside the portal.',
    hint: 'Turn off termination protection in CloudFormation, then tear down again.',
  },
  {
    kind: 'export_in_use',
    reason: /export .{1,300} in use by/i,
    actor: 'user',
    explanation: "Another stack imports one of this stack's exports.",
    hint: 'Remove that stack first, then try again.',
  },
  {
    kind: 'export_missing',
    reason: /No export named/i,
    actor: 'user',
    explanation: 'The template imports a value that no stack on the target exports.',
    hint: 'Launch the stack that exports this value first, on the same target.',
  },
  {
    kind: 'simulator_limit',
    reason: /simulator cannot run these transforms/i,
    actor: 'user',
    explanation: "The simulator does not run this template's transform.",
    hint: 'Launch it on a target in an AWS account, where CloudFormation runs the transform.',
  },
  {
    kind: 'simulator_limit',
    reason: /simulator reads only its own S3/i,
    actor: 'admin',
    explanation: 'The simulator does not fetch nested templates from AWS.',
    hint: 'Add the nested template to the blueprint and name it by its relative path, or launch on a target in an AWS account.',
  },
  {
    kind: 'macro_missing',
    reason: /No transform named/i,
    actor: 'admin',
    explanation:
      "The template needs a macro that the target's account does not have in this region.",
    hint: 'Deploy the macro first.',
  },
  {
    kind: 'macro_failed',
    reason: /^Transform \S+ failed|malformed response from transform/i,
    actor: 'admin',
    explanation: 'A transform could not rewrite the template.',
    hint: "Mend the template, or the macro's function.",
  },
  {
    kind: 'cdk_bootstrap',
    reason: /\/cdk-bootstrap\/|CDK bootstrap stack version/i,
    actor: 'admin',
    explanation: 'The template comes from CDK, and the target has not been prepared for that.',
    hint: 'Run "cdk bootstrap" for the account and region of the target.',
  },
  {
    kind: 'unpackaged',
    reason: /is not a valid S3 Uri/i,
    actor: 'admin',
    explanation: 'The template points at code or a definition on a disk.',
    hint: 'Run "sam package" first, and use the template that it writes.',
  },
  {
    kind: 'unpackaged',
    reason: /TemplateURL must be/i,
    actor: 'admin',
    explanation: 'CloudFormation cannot fetch a nested template.',
    hint: "Its TemplateURL must be the path of another of the blueprint's files, or an https address in S3.",
  },
  {
    kind: 'permission',
    reason: /^S3 error: Access Denied/i,
    actor: 'admin',
    explanation: 'CloudFormation could not read a template in S3.',
    hint: "The target's credentials, and its execution role if it has one, need s3:GetObject on it.",
  },
  {
    kind: 'execution_role',
    reason: /is invalid or cannot be assumed/i,
    actor: 'admin',
    explanation: "CloudFormation cannot use the target's execution role.",
    hint: 'Check that the role exists and trusts cloudformation.amazonaws.com.',
  },
  {
    kind: 'invalid_template',
    reason:
      /Template (format )?error|Propert(y|ies) validation fail|Validation failed for following resources|runtime parameter of \S+ is no longer supported|execution role does not have permissions|cannot be assumed by Lambda|Model validation failed|Encountered unsupported propert|does not support attribute|Requires capabilities|(Required|Unsupported) property|extraneous key/i,
    actor: 'admin',
    explanation: 'AWS found a mistake in the template.',
    hint: 'Mend it in the blueprint.',
  },
  {
    kind: 'organisation_policy',
    reason: /(service|resource) control policy/i,
    actor: 'admin',
    explanation:
      "A policy of the AWS organisation forbids this, whatever the account's own policies allow.",
    hint: 'Use a region or a setting that it allows, or ask its owner for an exception.',
  },
  {
    kind: 'subscription',
    reason: /OptInRequired|accept terms and subscribe|SubscriptionRequired/i,
    actor: 'admin',
    explanation: 'The account has not subscribed to this image or service.',
    hint: 'Accept its terms in the AWS console, then try again.',
  },
  {
    kind: 'image_missing',
    reason:
      /InvalidAMIID|image id .{1,60} (does not exist|is no longer available)|Invalid id: "ami-|Not authorized for images/i,
    actor: 'admin',
    explanation:
      'The machine image does not exist in this region, or is not shared with the account. Image ids differ by region, and old ones are withdrawn.',
    hint: 'Use a current id. A parameter of type AWS::SSM::Parameter::Value<AWS::EC2::Image::Id> never goes stale.',
  },
  {
    kind: 'permission',
    reason:
      /not authorized to (perform|access)|AccessDenied|Access Denied|UnauthorizedOperation|Unauthorized tagging/i,
    actor: 'admin',
    explanation: "The target's credentials lack a permission.",
    hint: "Grant the action that AWS names to the target's execution role or, without one, to its credentials.",
  },
  {
    kind: 'throttled',
    reason: /Rate exceeded|\bThrottling(Exception)?\b|RequestLimitExceeded|TooManyRequests/i,
    actor: 'user',
    explanation: 'AWS was given too many requests at once in this account.',
    hint: 'Try again in a minute.',
  },
  {
    kind: 'no_capacity',
    reason:
      /Insufficient\w{0,20}Capacity|do not have sufficient .{0,80}capacity|(insufficient|no Spot|not enough) .{0,30}capacity/i,
    actor: 'user',
    explanation: 'AWS has no spare machines of this type in this zone just now.',
    hint: 'Choose another instance type or zone, or try again later.',
  },
  {
    kind: 'not_offered',
    reason:
      /not supported in your requested Availability Zone|requested configuration is currently not supported|does not support creating a DB instance with|Cannot find version \S+ for|Unrecognized resource types/i,
    actor: 'user',
    explanation: 'AWS does not offer this type, version or combination in this zone or region.',
    hint: 'Choose another in the inputs, or another target.',
  },
  {
    kind: 'bucket_not_empty',
    reason: /bucket you tried to delete is not empty|BucketNotEmpty/i,
    actor: 'user',
    explanation: 'S3 deletes only empty buckets.',
    hint: 'Empty the bucket, old versions included, then tear down again. Or leave it behind.',
  },
  {
    kind: 'not_empty',
    reason: /still contains images|contains \d* ?recovery points|Non-empty backup vault/i,
    actor: 'user',
    explanation: 'AWS deletes a repository or a backup vault only when it is empty.',
    hint: 'Empty it, then tear down again. Or leave it behind.',
  },
  {
    kind: 'deletion_protection',
    reason: /deletion protection|protected against deletion|disableApiTermination/i,
    actor: 'admin',
    explanation: 'The resource is protected against deletion.',
    hint: 'Turn off its protection in the AWS console, then tear down again.',
  },
  {
    kind: 'still_in_use',
    reason:
      /DependencyViolation|has a dependent object|has dependencies and cannot be deleted|is currently in use/i,
    actor: 'admin',
    explanation: 'Something outside the stack still uses the resource, or is in it.',
    hint: 'Remove that in the AWS console, then tear down again.',
  },
  {
    kind: 'name_taken',
    reason: /already scheduled for deletion/i,
    actor: 'user',
    explanation: 'A deleted secret keeps its name for up to 30 days.',
    hint: 'Choose another name, or have the old secret deleted without recovery.',
  },
  {
    kind: 'address_conflict',
    reason:
      /CIDR .{1,60} (conflicts|is invalid)|InvalidSubnet\.(Conflict|Range)|Address\S{0,3} .{0,40}(is in use|does not fall within)/i,
    actor: 'user',
    explanation: 'The addresses are taken, or lie outside the network.',
    hint: 'Choose a free range in the inputs.',
  },
  {
    kind: 'name_taken',
    reason:
      /already exists|already exported|AlreadyExists|AlreadyOwnedByYou|bucket name is not available/i,
    actor: 'user',
    explanation:
      "Something already has this name. Most names are unique in an account's region, and a bucket's in the world.",
    hint: 'Choose another name, or remove the old one. If the blueprint fixes the name, an admin must change that.',
  },
  {
    kind: 'quota',
    reason:
      /LimitExceeded|limit (has been |was )?(exceeded|reached)|maximum number of|(?<![\w/'-])quota(?![\w/'-])|QuotaExceeded|more vCPU capacity than|TooManyBuckets/i,
    actor: 'admin',
    explanation: 'The account has reached an AWS quota.',
    hint: 'Raise the quota in Service Quotas, or tear down something unused.',
  },
  {
    kind: 'tasks_stopping',
    reason: /Deployment Circuit Breaker/i,
    actor: 'admin',
    explanation: "The service's containers kept stopping, so ECS gave up.",
    hint: 'Their stop reasons show why. It is most often the image, a health check or a missing route.',
  },
  {
    kind: 'timed_out',
    reason: /exceeded the specified timeout/i,
    actor: 'user',
    explanation: 'The stack was not complete within its time limit.',
    hint: 'The timeline shows what held it up. Mend that, and try again.',
  },
  {
    kind: 'not_stable',
    reason: /did not stabilize|NotStabilized|failed to stabilize|Exceeded attempts to wait/i,
    actor: 'admin',
    explanation: 'AWS made the resource, and it never became healthy.',
    hint: 'Launch with rollback off, and look at its state in the AWS console.',
  },
  {
    kind: 'parameter_store',
    reason: /Unable to fetch parameters|Parameters: \[ssm:/i,
    actor: 'admin',
    explanation: 'A Parameter Store key that the template reads does not exist on the target.',
    hint: 'Create it there, or name another.',
  },
  {
    kind: 'not_found',
    reason: /does not exist|NotFound|not found|NoSuch(Bucket|Key|Entity)/i,
    actor: 'user',
    explanation:
      'It refers to something that is not in this account and region, such as a key pair, a subnet or a file.',
    hint: 'Check the ids and names in the inputs against the target.',
  },
  {
    kind: 'invalid_value',
    reason:
      /InvalidParameter|InvalidRequest|ValidationException|validation errors? detected|Parameter validation failed|must (match|contain|satisfy)/i,
    actor: null,
    explanation: 'The service refused one of the values.',
    hint: 'If it comes from an input, change that. Otherwise an admin must mend the blueprint.',
  },
  {
    kind: 'aws_fault',
    reason: /Internal ?(Failure|Error|Server)|ServiceInternalError|Service ?Unavailable/i,
    actor: 'user',
    explanation: 'Something went wrong inside AWS.',
    hint: 'Try again.',
  },
];

export function explain(reason: string): Explanation | undefined {
  return withoutPattern(FAILURE_KINDS.find((each) => each.reason.test(reason)));
}

export function explanationOf(kind: string): Explanation | undefined {
  return withoutPattern(FAILURE_KINDS.find((each) => each.kind === kind));
}

function withoutPattern(entry: Explanation | undefined): Explanation | undefined {
  if (!entry) return undefined;
  const { kind, actor, explanation, hint } = entry;
  return { kind, actor, explanation, hint };
}
