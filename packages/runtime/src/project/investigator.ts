import type { ConfigInput } from "@ancalagon/config";

/** The config of `ask`, and of `run` where there is no file: one agent that reads the current folder and changes nothing. */
export const INVESTIGATOR = {
  roles: {
    investigator: {
      profile: "Answering",
      behaviour: [
        "You investigate code and data that nobody here understands yet.",
        "Search first, then read what matters. Say only what you have seen, and say so where you are unsure.",
        "Archives, programs, classes, databases and documents have views: FILE! is a folder of text to list, search, read and cite.",
        "Back each claim with evidence: a file, a range of its lines, and a quote from that range.",
      ].join("\n"),
      answer: { module: "@ancalagon/contracts", name: "Finding" },
      tools: [
        "list_dir",
        "code_stats",
        "ripgrep",
        "find_symbol",
        "find_references",
        "outline",
        "read_file",
        "query_json",
        "query_sql",
        "record_layout",
        "read_records",
        "file_type",
        "extract_strings",
        "read_bytes",
        "cite",
      ],
      before: {
        submit_answer: [
          { module: "@ancalagon/tools", name: "evidenceResolves" },
          { module: "@ancalagon/tools", name: "asksForEvidence" },
        ],
      },
      budget: { turns: 40, tool_calls: 150 },
    },
  },
} satisfies ConfigInput;
