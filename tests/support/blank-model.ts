// A tiny untrained model in GGUF form, so that a real llama-server can be started with no download. It knows nothing:
// it opens a tool call, then prefers closing punctuation, so the server's grammar leads it to a short call of some
// offered tool, with arguments that fit that tool's schema. A token is about one byte.

const WIDTH = 64;
const ALIGN = 32;
const TYPE = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 };
const KIND = { normal: 1, unknown: 2, control: 3, byte: 6 };
const ALWAYS = {
  "<|im_end|>": 40,
  '"': 30,
  "}": 28,
  "]": 28,
  "<": 24,
  ",": 20,
  1: 16,
  "<0x0A>": -5,
  "<0x09>": -20,
  "<0x0D>": -20,
};
const AT_START = { ...ALWAYS, "<tool_call>\n": 60 };

const TEMPLATE = `
{%- if tools %}<|im_start|>system<|body|>Functions you may call:
{% for tool in tools %}{{ tool | tojson }}
{% endfor %}<|im_end|>
{% endif %}
{%- for message in messages %}<|im_start|>{{ message.role }}<|body|>{{ message.content or '' }}
{%- for call in message.tool_calls or [] %}<tool_call>
{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}
</tool_call>{% endfor %}<|im_end|>
{% endfor %}
{%- if add_generation_prompt %}<|im_start|>assistant<|body|>{% endif %}`.trim();

const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);
const vocabulary = [
  ["<unk>", KIND.unknown],
  ["<s>", KIND.control],
  ["<|im_end|>", KIND.control],
  ["<|im_start|>", KIND.control],
  ["<|body|>", KIND.control],
  ...range(0, 256).map((b) => [`<0x${b.toString(16).toUpperCase().padStart(2, "0")}>`, KIND.byte]),
  ...range(33, 127).map((c) => [String.fromCharCode(c), KIND.normal]),
  ["\u2581", KIND.normal],
  ["<tool_call>\n", KIND.normal],
];

const bytes = (typed) => Buffer.from(typed.buffer);
const encode = {
  u32: (n) => bytes(Uint32Array.of(n)),
  i32: (n) => bytes(Int32Array.of(n)),
  f32: (n) => bytes(Float32Array.of(n)),
  u64: (n) => bytes(BigUint64Array.of(BigInt(n))),
  bool: (b) => Buffer.of(b ? 1 : 0),
  string: (s) => Buffer.concat([encode.u64(Buffer.byteLength(s)), Buffer.from(s)]),
};
const field = (key, type, value) =>
  Buffer.concat([
    encode.string(key),
    ...(Array.isArray(value)
      ? [encode.u32(TYPE.array), encode.u32(TYPE[type]), encode.u64(value.length), ...value.map(encode[type])]
      : [encode.u32(TYPE[type]), encode[type](value)]),
  ]);
const padded = (buffer) => Buffer.concat([buffer, Buffer.alloc((ALIGN - (buffer.length % ALIGN)) % ALIGN)]);

const fields = [
  field("general.architecture", "string", "llama"),
  field("llama.context_length", "u32", 65536),
  field("llama.embedding_length", "u32", WIDTH),
  field("llama.block_count", "u32", 1),
  field("llama.feed_forward_length", "u32", WIDTH),
  field("llama.attention.head_count", "u32", 1),
  field("llama.attention.layer_norm_rms_epsilon", "f32", 1e-5),
  field("tokenizer.ggml.model", "string", "llama"),
  field(
    "tokenizer.ggml.tokens",
    "string",
    vocabulary.map(([text]) => text),
  ),
  field(
    "tokenizer.ggml.token_type",
    "i32",
    vocabulary.map(([, kind]) => kind),
  ),
  field(
    "tokenizer.ggml.scores",
    "f32",
    vocabulary.map(() => 0),
  ),
  field("tokenizer.ggml.bos_token_id", "u32", 1),
  field("tokenizer.ggml.eos_token_id", "u32", 2),
  field("tokenizer.ggml.add_space_prefix", "bool", false),
  field("tokenizer.chat_template", "string", TEMPLATE),
];

// Every layer is zero, so the next token depends on the last alone: column 0 means "a reply starts", column 1 "anything else".
const tensor = (name, shape, cell) => ({
  name,
  shape,
  data: padded(
    bytes(
      Float32Array.from({ length: shape.reduce((a, b) => a * b) }, (_, i) => cell(Math.floor(i / WIDTH), i % WIDTH)),
    ),
  ),
});
const token = (row) => vocabulary[row][0];
const tensors = [
  tensor("token_embd.weight", [WIDTH, vocabulary.length], (row, column) =>
    Number(column === (token(row) === "<|body|>" ? 0 : 1)),
  ),
  tensor(
    "output.weight",
    [WIDTH, vocabulary.length],
    (row, column) => ([AT_START, ALWAYS][column]?.[token(row)] ?? 0) / Math.sqrt(WIDTH),
  ),
  ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => tensor(`${name}.weight`, [WIDTH], () => 1)),
  ...["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map((name) =>
    tensor(`blk.0.${name}.weight`, [WIDTH, WIDTH], () => 0),
  ),
];

let offset = 0;
const index = tensors.map(({ name, shape, data }) => {
  const entry = [
    encode.string(name),
    encode.u32(shape.length),
    ...shape.map(encode.u64),
    encode.u32(0),
    encode.u64(offset),
  ];
  offset += data.length;
  return Buffer.concat(entry);
});
const header = [
  Buffer.from("GGUF"),
  encode.u32(3),
  encode.u64(tensors.length),
  encode.u64(fields.length),
  ...fields,
  ...index,
];

/** The bytes of the model's file. */
export const BLANK_MODEL = Buffer.concat([padded(Buffer.concat(header)), ...tensors.map(({ data }) => data)]);
