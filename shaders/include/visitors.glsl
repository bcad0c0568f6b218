// The colours that visitors' bends can have. config/looks.ts says how many.
uniform vec3 u_visitors[5];
