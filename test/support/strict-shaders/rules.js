// What the strict build checks. In a signature, T is a float or its vectors, I an int or its vectors, U a uint or its
// vectors, and M a square matrix. A condition with [i] must hold for every component.

/** The arguments for which GLSL ES 3.00 defines a result. */
export const DEFINED_WHEN = {
  "sqrt(T x)": "x[i] >= 0.0",
  "inversesqrt(T x)": "x[i] > 0.0",
  "log(T x)": "x[i] > 0.0",
  "log2(T x)": "x[i] > 0.0",
  "pow(T x, T y)": "x[i] > 0.0 || x[i] == 0.0 && y[i] > 0.0",
  "asin(T x)": "abs(x[i]) <= 1.0",
  "acos(T x)": "abs(x[i]) <= 1.0",
  "atan(T x)": "true",
  "atan(T y, T x)": "x[i] != 0.0 || y[i] != 0.0",
  "acosh(T x)": "x[i] >= 1.0",
  "atanh(T x)": "abs(x[i]) < 1.0",
  // A driver may divide one exponential by another, and exp(2x) overflows at 44.
  "tanh(T x)": "abs(x[i]) < 44.0",
  "normalize(T x)": "dot(x, x) > 0.0",
  "inverse(M x)": "determinant(x) != 0.0",
  "mod(T x, T y)": "y[i] != 0.0",
  "mod(T x, float y)": "y != 0.0",
  "smoothstep(T low, T high, T x)": "low[i] < high[i]",
  "smoothstep(float low, float high, T x)": "low < high",
  "clamp(T x, T low, T high)": "low[i] <= high[i]",
  "clamp(T x, float low, float high)": "low <= high",
  "clamp(I x, I low, I high)": "low[i] <= high[i]",
  "clamp(I x, int low, int high)": "low <= high",
  "clamp(U x, U low, U high)": "low[i] <= high[i]",
  "clamp(U x, uint low, uint high)": "low <= high",
};

/** The same for the right side of `/` and `%`, and for each side of `%`. */
export const OPERAND_DEFINED_WHEN = {
  "divisor(T x)": "x[i] != 0.0",
  "divisor(I x)": "x[i] != 0",
  "divisor(U x)": "x[i] != 0u",
  "remainderOperand(I x)": "x[i] >= 0",
  "remainderOperand(U x)": "true",
};

/** The built-in functions whose last digits differ from one GPU to another. The rest, such as max and abs, are exact. */
export const INEXACT_FUNCTIONS =
  /^(a?(sin|cos|tan)h?|(exp|log)2?|(inverse)?sqrt|pow|radians|degrees|mod|mix|smoothstep|length|distance|dot|cross|normalize|reflect|refract|determinant|inverse|texture(Proj)?(Lod|Grad)?(Offset)?)$/;

/** How far a result may be off, as a fraction of it. This is eight units in the last place; a division may be off by 2.5. */
export const ROUNDING = 1e-6;
