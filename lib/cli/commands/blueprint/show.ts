import type { Command } from 'commander';
import { onOneBlueprint, versionOption } from '@/lib/cli/arguments';
import { numberLabel } from '@/lib/cli/output/blueprint';
import { targetLabel } from '@/lib/cli/output/environment';
import { columns, fields, section } from '@/lib/cli/output/layout';
import { color } from '@/lib/cli/output/print';
import { findingLines } from '@/lib/cli/output/problem';
import { summaryLine } from '@/lib/cli/output/rehearsal';
import { indent, oneLine } from '@/lib/cli/output/text';
import { reference } from '@/lib/cli/parsers';
import { remote } from '@/lib/cli/remote';
import { BASIS_LABELS } from '@/lib/client/timeline';
import type { BlueprintDetail } from '@/lib/contracts/blueprints';
import type { Forecast } from '@/lib/contracts/forecasts';
import { roughly } from '@/lib/domain/duration';
import { heldSentence } from '@/lib/domain/rehearsal/wording';
import type { Parameter } from '@/lib/domain/template/parameters';

export function addShow(blueprint: Command): void {
  onOneBlueprint(blueprint, 'show', 'Show a blueprint and the inputs that it takes')
    .addOption(versionOption())
    .option('--target <name>', 'whose inputs to show (default: local)', reference)
    .action(
      remote(
        async ({ api, show }, slug: string, options: { version?: number; target?: string }) => {
          const query = { version: options.version, target: options.target };
          const found = await api.getBlueprint({ params: { slug }, query });
          const { resources, ...forecast } = await api.forecastLaunch({
            params: { slug },
            body: query,
          });
          show({ ...found, forecast }, describe);
        },
      ),
    );
}

function describe(blueprint: BlueprintDetail & { forecast: Forecast }): string[] {
  const { forecast, status, statusNote, version, currentVersion } = blueprint;
  return [
    ...fields([
      ['Slug', blueprint.slug],
      ['Name', blueprint.name],
      ['Status', statusNote ? `${status}: ${statusNote}` : status],
      ['Version', numberLabel(blueprint)],
      [
        'Current version',
        currentVersion && currentVersion !== version ? `${currentVersion}` : null,
      ],
      ['Hash', blueprint.hash],
      ['Git source', blueprint.source],
      ['Tags', blueprint.tags.join(', ') || null],
      ['Description', blueprint.description],
      [
        'Expected wait',
        `about ${roughly(forecast.seconds * 1000)} on ${targetLabel(forecast)}, by ${BASIS_LABELS[forecast.basis]}`,
      ],
      ['Rehearsal', summaryLine(blueprint)],
      ['Held back', blueprint.held && heldSentence(blueprint.held, currentVersion)],
      ['Capabilities', blueprint.capabilities.join(', ') || null],
    ]),
    ...blueprint.form.flatMap(({ label, parameters }) =>
      section(label ? `Inputs: ${label}` : 'Inputs', parameters.flatMap(describeParameter)),
    ),
    ...section('Presets', blueprint.presets.flatMap(describePreset)),
    ...section('How it comes up', blueprint.outline.map(oneLine)),
    ...section(
      'Resources',
      columns(blueprint.resourceTypes.map(({ type, count }) => [`${count}`, type])),
    ),
    ...section('Findings', findingLines(blueprint.findings)),
  ];
}

function describePreset({ name, description, inputs }: BlueprintDetail['presets'][number]) {
  const values = Object.entries(inputs).map(([input, value]) => `${input}=${value}`);
  return [oneLine(`${name}  ${color.dim(description ?? '')}`), indent(oneLine(values.join(', ')))];
}

function describeParameter(parameter: Parameter): string[] {
  const { name, type, required, secret, description, choices, pattern } = parameter;
  const spelling =
    choices?.find(({ value }) => value === parameter.default)?.label ?? parameter.default;
  const defaultValue = secret ? 'has a default' : `default ${JSON.stringify(spelling)}`;
  const traits = [type, secret && 'secret', required ? 'required' : defaultValue].filter(Boolean);
  const details = [
    description,
    choices && `One of: ${choices.map(({ label }) => label || '(empty)').join(', ')}`,
    range('Value', parameter.minValue, parameter.maxValue),
    range('Length', parameter.minLength, parameter.maxLength),
    pattern && `Pattern: ${pattern}`,
  ];
  return [
    oneLine(`${name}  ${color.dim(traits.join(', '))}`),
    ...details.flatMap((detail) => (detail ? indent(oneLine(detail)) : [])),
  ];
}

function range(what: string, min: number | undefined, max: number | undefined) {
  if (min === undefined) return max === undefined ? undefined : `${what}: at most ${max}`;
  return max === undefined ? `${what}: at least ${min}` : `${what}: ${min} to ${max}`;
}
