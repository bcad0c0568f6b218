// Rewrites a shader so that it notes the first undefined operation that it runs, for watch-draws.js to collect.
//
// Software gives exactly 0 for 1.0 - age / memory where a GPU gives -2e-8. So every inexact result is also moved up or
// down by a rounding error, at random in each pixel. An argument that is within rounding of undefined then becomes
// undefined in some pixels, while one that max, clamp or abs has made safe stays safe.
import { visit } from "@shaderfrog/glsl-parser/ast/index.js";
import { generate, parse } from "@shaderfrog/glsl-parser/index.js";
import { preprocess } from "@shaderfrog/glsl-parser/preprocessor/index.js";
import { checkedFunctionsFor } from "./checked-functions.js";
import { DEFINED_WHEN, INEXACT_FUNCTIONS, ROUNDING } from "./rules.js";
import { PASSES } from "./watch-draws.js";

const CHECKED_FUNCTIONS = new Set(Object.keys(DEFINED_WHEN).map((signature) => signature.split("(")[0]));
/** Operations take turns with this many random errors, so that two neighbours are not always off in the same way. */
const ERRORS = 8;

const HEADER = `#version 300 es
precision highp float;
precision highp int;
uniform int strict_pass;
uniform int strict_program;
uniform uint strict_seed;
int strict_site = 0;
float ${Array.from({ length: ERRORS }, (_, i) => `strict_error${i}`).join(", ")};

void strict_require(int site, bool isDefined) {
  strict_site = strict_site == 0 && !isDefined ? site : strict_site;
}

void strict_chooseErrors(uvec2 place) {
  uint bits = (place.x + 4099u * place.y + 7919u * strict_seed) * 2654435761u;
  bits = (bits ^ (bits >> 15)) * 2246822519u;
  bits ^= bits >> 13;
  ${Array.from({ length: ERRORS }, (_, i) => `strict_error${i} = 1.0 + ${ROUNDING} * sign(float((bits >> ${2 * i}) & 3u) - 1.0);`).join("\n  ")}
}`;

const VERTEX_MAIN = `
flat out int strict_vertexSite;

void main() {
  strict_chooseErrors(uvec2(gl_VertexID, gl_InstanceID));
  strict_main();
  strict_vertexSite = strict_site;
  gl_PointSize = 1.0;
  // Each site has a place of its own on the target. A vertex with no fault falls outside it.
  if (strict_pass == ${PASSES.vertex}) gl_Position = vec4(strict_site == 0 ? 9.0 : fract(0.618 * float(strict_site)), 0.0, 0.0, 1.0);
}`;

const fragmentMain = (output) => `
flat in int strict_vertexSite;

void main() {
  strict_chooseErrors(uvec2(gl_FragCoord.xy));
  if (strict_pass == ${PASSES.vertex}) strict_site = strict_vertexSite;
  else strict_main();
  if (strict_pass == ${PASSES.picture}) return;
  if (strict_pass != ${PASSES.coverage} && strict_site == 0) discard;
  ${output} = vec4(strict_site & 255, strict_site >> 8, strict_program, strict_pass) / 255.0;
}`;

const text = (node) => generate(node).trim();
const replace = (node, literal) => Object.assign(node, { type: "literal", literal, whitespace: "" });
const hasQualifier = (list, name) => list.specified_type?.qualifiers?.some(({ token }) => token === name);

const parsedPieces = new Map();

/** The parser is slow and shaders share their includes, so each piece up to an unindented brace is parsed only once. */
function topLevelNodes(source) {
  return source.split(/(?<=^\};?\n)(?=\s*\S)/m).flatMap((piece) => {
    if (!parsedPieces.has(piece)) parsedPieces.set(piece, JSON.stringify(parse(piece, { quiet: true }).program));
    return JSON.parse(parsedPieces.get(piece));
  });
}

const globalsWith = (nodes, qualifier) =>
  nodes
    .filter(({ declaration }) => declaration && hasQualifier(declaration, qualifier))
    .flatMap(({ declaration }) => declaration.declarations.map(({ identifier }) => text(identifier)));

/** Rewrites one function in place. Each check is added to `sites`, and is known to the shader by its place there. */
function rewriteFunction({ prototype, body }, interpolated, sites) {
  const originals = new Map();
  let operations = 0;
  const rounded = (value) => `strict_round(${value}, strict_error${operations++ % ERRORS})`;
  const checked = (name, node, args) =>
    `strict_${name}(${sites.push(`${text(prototype.header.name)}: ${originals.get(node)}`)}, ${args})`;
  const onExit = (exit) => ({ enter: ({ node }) => originals.set(node, text(node)), exit: ({ node }) => exit(node) });

  const arithmetic = onExit((node) => {
    const operator = text(node.operator);
    if (!/^[-+*/%]=?$/.test(operator)) return;
    let [left, right] = [text(node.left), text(node.right)];
    if (/[/%]/.test(operator)) right = checked("divisor", node, right);
    if (operator.startsWith("%")) right = checked("remainderOperand", node, right);
    if (operator === "%") left = checked("remainderOperand", node, left);
    const isAssignment = node.type === "assignment";
    replace(node, isAssignment ? `${left} ${operator} ${rounded(right)}` : rounded(`${left} ${operator} ${right}`));
  });

  visit(body, {
    // A constant cannot call a function.
    declarator_list: { enter: (path) => hasQualifier(path.node, "const") && path.skip() },
    array_specifier: { enter: (path) => path.skip() },
    binary: arithmetic,
    assignment: arithmetic,
    function_call: onExit((node) => {
      const name = text(node.identifier);
      const call = CHECKED_FUNCTIONS.has(name) ? checked(name, node, text(node.args)) : text(node);
      replace(node, INEXACT_FUNCTIONS.test(name) ? rounded(call) : call);
    }),
    identifier: {
      exit: ({ node, key }) =>
        key !== "selection" && interpolated.includes(node.identifier) && replace(node, rounded(node.identifier)),
    },
    // A fault must be reported even from a pixel that is then discarded.
    discard_statement: {
      exit: ({ node }) => replace(node, `{ if (strict_pass == ${PASSES.picture} || strict_site == 0) discard; }`),
    },
  });
}

/** Takes a shader whose includes have been resolved. The last line of the result names it, and lists its checks. */
export function strictShader(source, name) {
  const nodes = topLevelNodes(preprocess(source.replace(/^#version .*/, "")));
  const isVertex = source.includes("gl_Position");
  const interpolated = isVertex ? [] : globalsWith(nodes, "in");
  const sites = [];
  for (const node of nodes) if (node.type === "function") rewriteFunction(node, interpolated, sites);
  const body = generate(nodes).replace(/\bvoid main\b/, "void strict_main");
  const main = isVertex ? VERTEX_MAIN : fragmentMain(globalsWith(nodes, "out")[0]);
  return [HEADER, checkedFunctionsFor(body), body, main, `// ${JSON.stringify({ name, sites })}`].join("\n");
}
