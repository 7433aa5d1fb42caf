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
import { addCompletion } from './commands/completion';
import { addCost } from './commands/cost';
import { addDoctor } from './commands/doctor';
import { addDown } from './commands/down';
import { addDrift } from './commands/drift';
import { addEvents } from './commands/events';
import { addExpiry } from './commands/expiry';
import { addGuardrail } from './commands/guardrail';
import { addHosts } from './commands/hosts';
import { addInbox } from './commands/inbox';
import { addJobs } from './commands/jobs';
import { addExtend, addProtection } from './commands/lease';
import { addLeftover } from './commands/leftover';
import { addList } from './commands/list';
import { addLogin } from './commands/login';
import { addOpen } from './commands/open';
import { addExec, addOutputs } from './commands/outputs';
import { addPerson } from './commands/person';
import { addPlan } from './commands/plan';
import { addPool } from './commands/pool';
import { addContinueRollback, addRebuild } from './commands/recovery';
import { addRehearsal } from './commands/rehearsal';
import { addReveal } from './commands/reveal';
import { addScan } from './commands/scan';
import { addServiceAccount } from './commands/service-account';
import { addSharing } from './commands/share';
import { addShow } from './commands/show';
import { addSignIn } from './commands/sign-in';
import { addSimulator } from './commands/simulator';
import { addSleep } from './commands/sleep';
import { addSource } from './commands/source';
import { addStart } from './commands/start';
import { addSteps } from './commands/steps';
import { addTarget } from './commands/target';
import { addLimit, addTeam } from './commands/team';
import { addCompile, addTemplates } from './commands/templates';
import { addTimeline } from './commands/timeline';
import { addToken } from './commands/token';
import { addUp } from './commands/up';
import { addValidate } from './commands/validate';
import { addWhoami } from './commands/whoami';
import { harmless } from './output/text';

const GROUPS = {
  'Environments:': [
    addUp,
    addPlan,
    addApply,
    addChoices,
    addCancel,
    addDown,
    addList,
    addShow,
    addTimeline,
    addEvents,
    addSteps,
    addJobs,
    addBooking,
    addApproval,
  ],
  'Drift and recovery:': [addDrift, addContinueRollback, addRebuild],
  'Using an environment:': [
    addOutputs,
    addExec,
    addHosts,
    addAction,
    addReveal,
    addTemplates,
    addSharing,
  ],
  'Leases and costs:': [addExtend, addProtection, addSleep, addLeftover, addCleanUp, addCost],
  'Blueprints:': [addValidate, addCompile, addBlueprint, addRehearsal, addSource],
  'What is already in an account:': [addAdoption, addScan],
  'Portal:': [
    addStart,
    addOpen,
    addLogin,
    addWhoami,
    addToken,
    addInbox,
    addSimulator,
    addCompletion,
  ],
  'Administration:': [
    addTarget,
    addSignIn,
    addPerson,
    addServiceAccount,
    addTeam,
    addLimit,
    addGuardrail,
    addPool,
    addChannel,
    addExpiry,
    addAudit,
  ],
  'Operating:': [addDoctor, addBackup],
};

const CONNECTING = `
Beside a portal on the embedded database, no set-up is needed. For any other
portal, run "stacklease login URL", or set STACKLEASE_URL and STACKLEASE_TOKEN.

Exits with 0 on success, 1 on failure and 2 on wrong usage.`;

export function createProgram(): Command {
  const program = new Command('stacklease')
    .description('Launch, update, watch and tear down CloudFormation environments.')
    .version(version, '-V, --version', 'print the version')
    // Otherwise `up --version 2` would print the program's version.
    .enablePositionalOptions()
    .helpOption('-h, --help', 'print help')
    .showHelpAfterError('Add --help to see the usage.')
    .configureOutput({ outputError: (text, write) => write(harmless(text)) })
    .exitOverride();

  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of commands) add(program);
  }
  return program
    .commandsGroup('Help:')
    .helpCommand('help [command]', "Print a command's help")
    .addHelpText(
      'after',
      examples(
        'start',
        'blueprint list',
        'up demo --template template.yaml --parameters dev.json',
        'down demo',
      ),
    )
    .addHelpText('after', CONNECTING);
}
