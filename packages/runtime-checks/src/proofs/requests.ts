/** Takes the whole commands off the front of what a client has sent. Clients send only arrays of bulk strings. */
export function splitRequests(bytes: Buffer): { requests: string[][]; rest: Buffer } {
  const requests: string[][] = [];
  let position = 0;
  const readLength = (): number | undefined => {
    const end = bytes.indexOf('\r\n', position);
    if (end === -1) return undefined;
    const length = Number(bytes.toString('latin1', position + 1, end));
    position = end + 2;
    return length;
  };
  for (;;) {
    const unfinished = { requests, rest: bytes.subarray(position) };
    const count = readLength();
    if (count === undefined) return unfinished;
    const words: string[] = [];
    while (words.length < count) {
      const length = readLength();
      if (length === undefined || position + length + 2 > bytes.length) return unfinished;
      words.push(bytes.toString('utf8', position, position + length));
      position += length + 2;
    }
    requests.push(words);
  }
}
