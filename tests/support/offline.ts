import { devNull } from 'node:os';

// No test may find the developer's own AWS account or portal, or call anything but loopback.
for (const name of Object.keys(process.env)) {
  if (/^(AWS_|STACKLEASE_(?!TEST_)|DATABASE_URL$|PORT$|HOST$)/.test(name)) delete process.env[name];
}
// Every Node process would parse these as it starts, and tests start hundreds.
delete process.env.NODE_EXTRA_CA_CERTS;
Object.assign(process.env, {
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  NEXT_TELEMETRY_DISABLED: '1',
  // Ansible refuses to start in any other encoding.
  LC_ALL: 'C.UTF-8',
});
