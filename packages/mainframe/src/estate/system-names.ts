/** IBM's products, and the usual sort and compiler run times, keep these names for themselves. */
const SYSTEM_NAMES: Readonly<Record<string, RegExp>> = {
  program:
    /^(?:(?:DFH|DFS|DSN|CEE|IEB|IEF|IEH|IKJ|IGY|IGZ|ILBO|BPX|CSQ|IRX|IEW|EZA|IBMZ|CBL_|C\$).*|IDCAMS|ICE(?:MAN|TOOL|GENER)|ISPLINK|ISPEXEC|ADRDSSU|AMASPZAP|AMATERSE|(?:DF|SYNC)?SORT|SDSF|FTP|HEWL|ASMA90|(?:CBL|AIB|PLI)TDLI|MQ(?:OPEN|CLOSE|GET|PUT1?|CONNX?|DISC|INQ|SET|CMIT|BACK|SUB)|SYSTEM)$/,
  procedure: /^(?:(?:DFH|DSN|IGY|CEE|ASMA|ELAX).*|DLIBATCH|DBBBATCH|IMSBATCH)$/,
  copybook: /^(?:(?:DFH|CMQ|CEE|DSN|IGY).*|SQLCA|SQLDA|DLIUIB)$/,
  transaction: /^(?:CE[A-Z]{2}|CS(?:MI|SF|SN))$/,
};

/** Returns whether a member's name is one of those that come with the system. */
export const isSystemName = (kind: string, name: string) => SYSTEM_NAMES[kind]?.test(name) ?? false;

/** The translators of CICS, Db2 and IMS declare these data items. */
export const isSystemItem = (name: string) => /^(?:DFH|EIB|DIB|SQL)/.test(name);
