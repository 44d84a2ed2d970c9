import { safeStorage } from 'electron';

/** Without a keyring on Linux, Chromium marks its output so and uses a key that is printed in its source. */
const publicKeyMark = 'v10';

/** As base64. Undefined where the system cannot really encrypt. */
export async function encrypt(secret: string): Promise<string | undefined> {
  const isLinux = process.platform === 'linux';
  try {
    if (isLinux && safeStorage.getSelectedStorageBackend() === 'basic_text') return undefined;
    if (!(await safeStorage.isAsyncEncryptionAvailable())) return undefined;
    const encrypted = await safeStorage.encryptStringAsync(secret);
    const isExposed = isLinux && encrypted.toString('latin1').startsWith(publicKeyMark);
    return isExposed ? undefined : encrypted.toString('base64');
  } catch {
    // The keyring is locked, or the user denied access to it.
    return undefined;
  }
}

/** Undefined when the keyring is locked or no longer has the key. */
export async function decrypt(encrypted: string): Promise<string | undefined> {
  try {
    return (await safeStorage.decryptStringAsync(Buffer.from(encrypted, 'base64'))).result;
  } catch {
    return undefined;
  }
}

export const canEncrypt = async (): Promise<boolean> => (await encrypt('trial')) !== undefined;
