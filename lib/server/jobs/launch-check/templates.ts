/** Wait conditions and their handles cost nothing, and need no permission in any other service. */
const HANDLE = { Type: 'AWS::CloudFormation::WaitConditionHandle' };

/** Nobody signals it, so it fails after `seconds`. The simulator has to be told as much. */
const unsignalled = (seconds: number) => ({
  Type: 'AWS::CloudFormation::WaitCondition',
  Properties: { Handle: { Ref: 'Handle' }, Timeout: String(seconds) },
  Metadata: { Simulator: { Hang: true } },
});

function template(resources: object, parameters?: object) {
  const Description = 'A check by "stacklease doctor". It costs nothing, and is safe to delete.';
  const Resources = { Handle: HANDLE, Twin: HANDLE, ...resources };
  return { body: JSON.stringify({ Description, Parameters: parameters, Resources }) };
}

export const ADDED = 'Added';
export const CULPRIT = 'Unsignalled';

export const TEMPLATES = {
  first: template({}),
  second: template({ [ADDED]: HANDLE }),
  failing: template({ [ADDED]: HANDLE, [CULPRIT]: unsignalled(10) }),
  slow: template({ [CULPRIT]: unsignalled(300) }),
  patterned: (AllowedPattern: string) => template({}, { Text: { Type: 'String', AllowedPattern } }),
};
