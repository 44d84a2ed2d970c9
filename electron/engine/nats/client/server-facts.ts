import type { ServerFacts } from '../../../../shared/run/target';
import { isWebSocket, type Address } from '../address';
import type { Client } from './client';

export function serverFactsOf({ info, protocol }: Client, address: Address): ServerFacts {
  const [plain, secure] = isWebSocket(address)
    ? (['WebSocket', 'secure WebSocket'] as const)
    : (['TCP', 'TLS'] as const);
  return {
    url: address.url,
    transport: protocol.transport.isEncrypted() ? secure : plain,
    // A server that was given no name answers with its 56-letter id.
    name: info && info.server_name !== info.server_id ? info.server_name : address.url,
    version: info?.version ?? '',
    jetStream: info?.jetstream === true,
    maxPayload: info?.max_payload ?? 0,
  };
}
