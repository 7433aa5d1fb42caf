/** Only for someone at a terminal. Where there is no browser, the printed link serves. */
export async function openInBrowser(url: string): Promise<void> {
  if (!process.stdout.isTTY || !/^https?:\/\//.test(url)) return;
  const { default: open } = await import('open');
  await open(url).then(
    (opener) => opener.on('error', () => {}),
    () => {},
  );
}
