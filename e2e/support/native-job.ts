type Cell = string | null;

/** A native-mode job of `[subject, id, payload text]` rows. */
export function nativeJob(rows: readonly Cell[][], { sink = 'url = "nats://127.0.0.1:1"', bench = '' } = {}) {
  const lines = rows.map(([subject, id, payload]) => {
    const fields = [subject, id, payload === null ? null : Buffer.from(payload).toString('base64')];
    return `      { kind = INSERT, fields = ${JSON.stringify(fields)} }`;
  });
  return `source {
  FakeSource {
    schema { fields { subject = string, id = string, data = bytes } }
    rows = [
${lines.join('\n')}
    ]
  }
}
sink {
  NatsJetStream {
    format = native
    ${sink}
  }
}
bench {
  ${bench}
}
`;
}
