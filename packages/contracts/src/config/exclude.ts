/**
 * What no tool can see until a workspace takes it back: the usual places of credentials, and the stores of version
 * control, which hold every file that was ever committed. Each applies at any depth.
 */
export const DEFAULT_EXCLUDE: readonly string[] = [
  // Variables, and keys.
  "{.env,.env.*,.env-*,.env_*,*.env,.envrc,.envrc.*,.flaskenv,.dev.vars,.dev.vars.*,.secrets}",
  "{secrets.{json,toml,yaml,yml},local.settings.json,token.json,.vscode/sftp.json,sftp-config.json,.ftpconfig}",
  "*.{pem,key,p8,p12,pfx,ppk,jks,keystore,keytab,kdbx,keychain,keychain-db,ovpn}",
  "{.ssh,.gnupg,.password-store,secring.gpg,ssh_host_*_key,id_{rsa,dsa,ecdsa,ed25519}*}",
  "!id_*.{c,h,cc,cpp,hpp,cs,go,java,kt,js,mjs,cjs,jsx,ts,tsx,php,pl,py,rb,rs,scala,sh,swift,md}",
  // Version control.
  "{.git,.hg,.svn,.bzr,.jj,.sl,.pijul,_darcs,.fslckout,_FOSSIL_,*.fossil}",
  "{.git-credentials,.gitconfig,.gitcookies,.hgrc,.cvspass,.p4tickets,.subversion/auth}",
  // Package managers.
  "{.npmrc,.yarnrc,.yarnrc.yml,.pypirc,pip.conf,pip.ini,.condarc,nuget.config,.bunfig.toml,.bundle/config}",
  "{.cargo,.gem}/credentials{,.toml}",
  "{.m2/settings{,-security}.xml,.gradle/gradle.properties,{.,}composer/auth.json,pypoetry/auth.toml}",
  // Servers and databases.
  "{.netrc,_netrc,.authinfo,.htpasswd,.htdigest,.pgpass,pgpass.conf,.pg_service.conf,.my.cnf,.mylogin.cnf}",
  ".{bash,zsh,sh,python,node_repl,psql,mysql,sqlite,rediscli}_history",
  // Clouds and containers.
  "{.aws,.azure,.kube,.oci,kubeconfig,*.kubeconfig,.docker/config.json,.dockercfg,.dockerconfigjson}",
  "{.s3cfg,.boto,.passwd-s3fs,rclone.conf,.vault-token,.vault_pass,.databrickscfg,.sentryclirc,containers/auth.json}",
  ".config/{gcloud,gh,hub,glab-cli,doctl,hcloud,op,sops,git/credentials}",
  "{{,.,application_default_}credentials.json,client_secret{,s,_*}.json,service{-,_,}account{,-key,_key,key}.json}",
  "{.huggingface/token,huggingface/token,.kaggle,.codex/auth.json,.streamlit/secrets.toml}",
  "{*.tfstate,*.tfstate.*,*.tfvars,*.tfvars.json,.terraformrc,terraform.rc,credentials.tfrc.json}",
];
