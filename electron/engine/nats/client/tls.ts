// When a login must be encrypted, and whose certificates are trusted. Both follow the nats command.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import tls, { type SecureContextOptions } from 'node:tls';
import type { Target } from '../../../../shared/run/target';
import { parseAddresses } from '../address';

/** Where Linux distributions keep the authorities that the machine trusts. */
const systemBundles = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem',
  '/etc/ssl/cert.pem',
];
const systemFolders = ['/etc/ssl/certs', '/etc/pki/tls/certs'];

/** The settings that ask for TLS. Any one of them holds for every URL of the target, whatever that URL's scheme. */
export function tlsDemands(target: Target): string[] {
  const schemes = new Set(parseAddresses(target.url).map(({ scheme }) => scheme));
  return [
    ...(['tls', 'wss'] as const).filter((scheme) => schemes.has(scheme)).map((scheme) => `${scheme}://`),
    ...(['ca', 'cert', 'key'] as const).filter((file) => target.tls?.[file]),
    ...(target.tlsFirst ? ['tls_first'] : []),
  ];
}

export function tlsOptions(target: Target): SecureContextOptions {
  // With a partial chain, an intermediate CA can be trusted without the root above it.
  return { ...target.tls, ca: target.tls?.ca ?? machineAuthorities(), allowPartialTrustChain: true };
}

function machineAuthorities(): string[] {
  const { SSL_CERT_FILE: file, SSL_CERT_DIR: folders, NODE_EXTRA_CA_CERTS: extra } = process.env;
  const paths = [
    ...(file ? [file] : systemBundles),
    ...(folders ? folders.split(delimiter) : systemFolders).flatMap(filesIn),
    ...(extra ? [extra] : []),
  ];
  // Node reads the stores of macOS and Windows from version 22.15.
  const { getCACertificates } = tls as { getCACertificates?: (kind: 'system') => string[] };
  // Setting both variables is the way to trust nothing else.
  const builtIn = file && folders ? [] : [...tls.rootCertificates, ...(getCACertificates?.('system') ?? [])];
  return [...new Set([...paths.flatMap(certificatesIn), ...builtIn])];
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

function certificatesIn(path: string): string[] {
  try {
    const text = statSync(path).isFile() ? readFileSync(path, 'latin1') : '';
    return text.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
  } catch {
    return [];
  }
}
