/** What tools cannot see unless a workspace says otherwise: .env files and private keys. */
export const DEFAULT_EXCLUDE: readonly string[] = [
  ".env",
  ".env.*",
  "*.env",
  ".envrc",
  "*.{pem,key,p8,p12,pfx,ppk,jks,keystore}",
  "id_{rsa,dsa,ecdsa,ed25519}*",
  ".ssh",
  ".gnupg",
];
