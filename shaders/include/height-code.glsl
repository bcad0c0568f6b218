// The cached picture of the land keeps its height in alpha, from 0 to 1. These are the ends, in the model's metres.
const float LOWEST_CODED = -3.0;
const float HIGHEST_CODED = 3.4;
