// As in mesh.h.
const uint BLOCK = 0u, PLANT = 1u, PLAIN = 2u, WATER = 3u, GLASS = 4u;
