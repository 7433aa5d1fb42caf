/** Wait conditions and their handles cost nothing, and need no permission in any other service. */
const HANDLE = { Type: 'AWS::CloudFormation::WaitConditionHandle' };

export const ADDED = 'Added';
export const CULPRIT = 'Unsignalled';

/**
 * A wait condition that nobody signals, so it fails after `seconds`. The simulator has to be told
 * as much. AWS asks that each new one has a new handle.
 */
const unsignalled = (seconds: number) => ({
  Unused: HANDLE,
  [CULPRIT]: {
    Type: 'AWS::CloudFormation::WaitCondition',
    Properties: { Handle: { Ref: 'Unused' }, Timeout: String(seconds) },
    Metadata: { Simulator: { Hang: true } },
  },
});

function template(resources: object, parameters?: object) {
  const Description = 'A check by "stacklease doctor". It costs nothing, and is safe to delete.';
  const Resources = { Handle: HANDLE, Twin: HANDLE, ...resources };
  return { body: JSON.stringify({ Description, Parameters: parameters, Resources }) };
}

export const TEMPLATES = {
  first: template({}),
  second: template({ [ADDED]: HANDLE }),
  failing: template({ [ADDED]: HANDLE, ...unsignalled(10) }),
  slow: template(unsignalled(300)),
  patterned: (AllowedPattern: string) => template({}, { Text: { Type: 'String', AllowedPattern } }),
};
