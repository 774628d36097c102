// onnxruntime-web on one thread, writing a word with the graph of contestants/onnx_gpt2.py.

const RUNTIME = '/node_modules/onnxruntime-web/dist/ort.wasm.min.mjs';
const HEAD_SIZE = 32;
const TOP_P = 0.9;

function nucleus(logits) {
  const weights = Array.from(logits, (logit, token) => ({ token, weight: Math.exp(logit) }));
  weights.sort((a, b) => b.weight - a.weight);
  const wanted = TOP_P * weights.reduce((sum, { weight }) => sum + weight, 0);
  let covered = 0;
  const likeliest = weights.filter(({ weight }) => covered < wanted && (covered += weight));
  let point = Math.random() * covered;
  return (likeliest.find(({ weight }) => (point -= weight) < 0) ?? likeliest[0]).token;
}

export async function onnxGenerator({ file, layers, width, prompt, letters }) {
  const { env, InferenceSession, Tensor } = await import(/* @vite-ignore */ RUNTIME);
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(file, { graphOptimizationLevel: 'all' });
  const row = (values) => new Tensor('int32', values, [1, values.length]);
  const empty = new Tensor('float32', [], [2, 1, width / HEAD_SIZE, 0, HEAD_SIZE]);

  return async () => {
    let [tokens, position, outputs] = [Array(prompt).fill(0), 0, {}];
    for (let letter = 0; letter < letters; letter++) {
      const inputs = { tokens: row(tokens), positions: row(tokens.map(() => position++)) };
      for (let layer = 0; layer < layers; layer++) inputs[`past${layer}`] = outputs[`present${layer}`] ?? empty;
      outputs = await session.run(inputs);
      tokens = [nucleus(outputs.logits.data.subarray(-outputs.logits.dims[2]))];
    }
    return letters;
  };
}
