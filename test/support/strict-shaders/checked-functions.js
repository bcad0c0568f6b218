// Writes rules.js out as GLSL functions, with an overload for each type.
import { DEFINED_WHEN, OPERAND_DEFINED_WHEN } from "./rules.js";

const TYPES = {
  T: ["float", "vec2", "vec3", "vec4"],
  I: ["int", "ivec2", "ivec3", "ivec4"],
  U: ["uint", "uvec2", "uvec3", "uvec4"],
  M: ["mat2", "mat3", "mat4"],
};

/** Pairs of a function's head and its body. */
function overloads(signature, condition, result) {
  const [, name, parameters] = /(\w+)\((.*)\)/.exec(signature);
  const [placeholder] = /\b[TIUM]\b/.exec(parameters);
  const names = parameters.replaceAll(/\w+ /g, "");
  return TYPES[placeholder].map((type) => {
    const size = Number(/\d/.exec(type) ?? 1);
    const components = Array.from({ length: size }, (_, i) => condition.replaceAll("[i]", size > 1 ? `[${i}]` : ""));
    return [
      `${type} strict_${name}(int site, ${parameters.replaceAll(placeholder, type)})`,
      `{ strict_require(site, (${components.join(") && (")})); return ${result(name, names)}; }`,
    ];
  });
}

const checked = (rules, result) => Object.entries(rules).flatMap((rule) => overloads(...rule, result));

// Two signatures can give the same head for scalars.
const FUNCTIONS = new Map([
  ...checked(DEFINED_WHEN, (name, names) => `${name}(${names})`),
  ...checked(OPERAND_DEFINED_WHEN, (_, names) => names),
  ...[...TYPES.T, ...TYPES.M].map((type) => [`${type} strict_round(${type} x, float by)`, "{ return x * by; }"]),
  ...[...TYPES.I, ...TYPES.U].map((type) => [`${type} strict_round(${type} x, float by)`, "{ return x; }"]),
]);

/** Only the functions that a shader calls, since the rest would slow its compilation. */
export const checkedFunctionsFor = (source) =>
  [...FUNCTIONS]
    .filter(([head]) => source.includes(/strict_\w+\(/.exec(head)[0]))
    .map((parts) => parts.join(" "))
    .join("\n");
