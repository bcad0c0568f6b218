// The colours that visitors' bends can have. config/look-colours.ts says how many.
uniform vec3 u_visitors[5];
