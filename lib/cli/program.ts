import { Command } from 'commander';
import { version } from '@/package.json';
import { examples } from './arguments';
import { addAction } from './commands/action';
import { addAdoption } from './commands/adoption';
import { addApply } from './commands/apply';
import { addApproval } from './commands/approval';
import { addAudit } from './commands/audit';
import { addBackup } from './commands/backup';
import { addBlueprint } from './commands/blueprint';
import { addBooking } from './commands/booking';
import { addCancel } from './commands/cancel';
import { addChannel } from './commands/channel';
import { addChoices } from './commands/choices';
import { addCleanUp } from './commands/clean-up';
import { addCompile } from './commands/compile';
import { addCompletion } from './commands/completion';
import { addContinueRollback } from './commands/continue-rollback';
import { addCost } from './commands/cost';
import { addDoctor } from './commands/doctor';
import { addDown } from './commands/down';
import { addDrift } from './commands/drift';
import { addEvents } from './commands/events';
import { addExec } from './commands/exec';
import { addExpiry } from './commands/expiry';
import { addExtend } from './commands/extend';
import { addGuardrail } from './commands/guardrail';
import { addHosts } from './commands/hosts';
import { addInbox } from './commands/inbox';
import { addInventory } from './commands/inventory';
import { addJobs } from './commands/jobs';
import { addLeftover } from './commands/leftover';
import { addLimit } from './commands/limit';
import { addList } from './commands/list';
import { addLogin } from './commands/login';
import { addOpen } from './commands/open';
import { addOutputs } from './commands/outputs';
import { addPerson } from './commands/person';
import { addPlan } from './commands/plan';
import { addPool } from './commands/pool';
import { addPreferences } from './commands/preferences';
import { addProtection } from './commands/protect';
import { addRebuild } from './commands/rebuild';
import { addReconcile } from './commands/reconcile';
import { addRehearsal } from './commands/rehearsal';
import { addRerun } from './commands/rerun';
import { addReveal } from './commands/reveal';
import { addScan } from './commands/scan';
import { addSchedule } from './commands/schedule';
import { addServiceAccount } from './commands/service-account';
import { addSharing } from './commands/share';
import { addShow } from './commands/show';
import { addSignIn } from './commands/sign-in';
import { addSimulator } from './commands/simulator';
import { addSleep } from './commands/sleep';
import { addSource } from './commands/source';
import { addSsh } from './commands/ssh';
import { addStart } from './commands/start';
import { addSteps } from './commands/steps';
import { addTarget } from './commands/target';
import { addTeam } from './commands/team';
import { addTemplates } from './commands/templates';
import { addTimeline } from './commands/timeline';
import { addToken } from './commands/token';
import { addUp } from './commands/up';
import { addValidate } from './commands/validate';
import { addWhoami } from './commands/whoami';
import { applyConventions } from './conventions';
import { addUsageHints, helpLayout, outputError } from './help';

const GROUPS = {
  'Launch and tear down:': [
    addUp,
    addPlan,
    addList,
    addShow,
    addCancel,
    addDown,
    addApply,
    addChoices,
    addBooking,
    addApproval,
  ],
  'Follow a job:': [addTimeline, addEvents, addSteps, addRerun, addJobs],
  'Use an environment:': [
    addOutputs,
    addExec,
    addHosts,
    addSsh,
    addInventory,
    addAction,
    addReveal,
    addTemplates,
    addSharing,
  ],
  'Drift and recovery:': [addDrift, addContinueRollback, addRebuild],
  'Leases and costs:': [
    addExtend,
    addSleep,
    addSchedule,
    addCost,
    addProtection,
    addLeftover,
    addCleanUp,
  ],
  'Blueprints:': [addBlueprint, addValidate, addCompile, addRehearsal, addSource],
  'You:': [addOpen, addLogin, addWhoami, addToken, addInbox, addPreferences, addCompletion],
  'Accounts and rules (for admins):': [addTarget, addGuardrail, addPool, addAdoption, addScan],
  'People and access (for admins):': [
    addPerson,
    addServiceAccount,
    addTeam,
    addLimit,
    addSignIn,
    addAudit,
  ],
  'Run the portal (for admins):': [
    addStart,
    addDoctor,
    addChannel,
    addExpiry,
    addReconcile,
    addBackup,
    addSimulator,
  ],
};

const CONNECTING = `
Beside a portal on the embedded database, no set-up is needed. For any other
portal, run "stacklease login URL", or set STACKLEASE_URL and STACKLEASE_TOKEN.

Every command takes --help and --json.
Exits with 0 on success, 1 on failure and 2 on wrong usage.`;

export function createProgram(): Command {
  const program = new Command('stacklease')
    .description('Launch, update, watch and tear down CloudFormation environments.')
    .version(version, '-V, --version', 'print the version')
    // Otherwise `up --version 2` would print the program's version.
    .enablePositionalOptions()
    .helpOption('-h, --help', 'print help')
    .configureHelp(helpLayout)
    .configureOutput({ outputError })
    .exitOverride();

  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of commands) add(program);
  }
  applyConventions(program);
  addUsageHints(program);
  return program
    .commandsGroup('Help:')
    .helpCommand('help [command]', "Print a command's help")
    .addHelpText(
      'after',
      examples(
        'start',
        'blueprint list',
        'up demo --blueprint web-server --ttl 8h',
        'up mine --template template.yaml --parameters dev.json',
        'down demo',
      ),
    )
    .addHelpText('after', CONNECTING);
}
