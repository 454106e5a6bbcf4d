// Preloaded into a process: its last line on stderr is its peak resident memory in kilobytes.
process.on('exit', () => console.error(process.resourceUsage().maxRSS));
