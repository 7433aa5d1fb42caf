import type { Command } from 'commander';
import { allChoices } from '@/lib/client/choices';
import { examples, jsonOption } from '../arguments';
import { addSupposedLaunch, type SupposedLaunch } from '../launch/options';
import { table } from '../output/layout';
import { reference } from '../parsers';
import { remote } from '../remote';

type Options = SupposedLaunch & { search?: string };

export function addChoices(program: Command): void {
  addSupposedLaunch(program.command('choices'))
    .summary("List what a target has for a blueprint's input")
    .description(
      "List what a target has for a blueprint's input: VPCs, subnets, security groups, key pairs, zones, or the stacks whose exports it imports. An --input narrows the list, as a VPC does its subnets.",
    )
    .argument('<input>', "the input's name", reference)
    .option('--search <words>', 'only the choices that have these words')
    .addOption(jsonOption('the list'))
    .addHelpText(
      'after',
      examples(
        'choices database ParentVPCStack --target sandbox',
        'choices cluster Subnets --input VpcId=vpc-1a2b3c4d',
      ),
    )
    .action(
      remote(async (portal, slug: string, input: string, options: Options) => {
        const { target, version, preset, input: inputs, search } = options;
        const request = { input, target, version, preset, inputs, fresh: true };
        portal.show(await allChoices(portal.api, slug, request, { search }), ({ of, items }) =>
          items.length === 0
            ? `There are no ${of}${search ? ' with those words' : ''}.`
            : table(items, {
                value: ({ value }) => value,
                name: ({ name }) => name,
                details: ({ value, details }) =>
                  details.filter((detail) => detail !== value).join(', '),
              }),
        );
      }),
    );
}
