// Files depend on each of these. docs/twmap.md specifies them.

/** The version that is written, and the newest that can be read. */
export const VERSION = 1;

/** The most cells along a side of a region. */
export const REGION_SIDE = 256;

/** What deflate may refer back to in a block of JSON. It is what makes a small map's file small. */
export const DICTIONARY: Uint8Array = new TextEncoder().encode(
  [
    '"types":[{"name":"","type":"enum","values":["","storageType":"string","valuesAsFlags":false},',
    '{"name":"","type":"class","useAs":["property","map","layer","object","tile"],"color":"#","members":[',
    '"wangsets":[{"name":"","type":"corner","colors":[{"name":"","color":"#ff0000","tile":',
    '"wangtiles":[{"tileid":0,"wangid":[0,1,0,1,0,1,0,1]},"probability":0.',
    '"orientation":"isometric","orientation":"hexagonal","hexsidelength":"staggeraxis":"x","staggerindex":"even",',
    '"infinite":true,"backgroundcolor":"#","tintcolor":"#","transparentcolor":"#ff00ff","locked":true,"opacity":0.',
    '"offsetx":0,"offsety":0,"parallaxx":0.5,"parallaxy":0.5,"tileoffset":{"x":0,"y":0},"spacing":1,"margin":1,',
    '"grid":{"orientation":"orthogonal","width":1,"height":1},[[1,0,0,0,16,16,{"template":"templates/.tx","inheritsgid":true}],',
    '"objectgroup":{"draworder":"index","id":2,"objects":[{"id":1,"name":"","type":"","gid":1,"x":16,"y":32,',
    '"width":16,"height":16,"rotation":90,"point":true},"ellipse":true},"polyline":"polygon":[{"x":0,"y":0},',
    '"tiles":[{"id":0,"animation":[{"tileid":1,"duration":100},{"type":"imagelayer","id":{"type":"group","id":',
    '"properties":[{"name":"tilewright:marks","value":true},{"name":"","type":"float","propertytype":"","value":"',
    '"files":{"tilesets/.tsx":{"version":"1.10","tiledversion":"1.11.2","name":"',
    '{"map":{"version":"1.10","tiledversion":"1.10.2","width":32,"height":32,"tilewidth":32,"tileheight":32,',
    '{"map":{"width":16,"height":16,"tilewidth":16,"tileheight":16,"nextlayerid":4,"nextobjectid":1,',
    '"tilesets":[{"firstgid":1,"source":"../.tsx"},{"firstgid":1,"name":"tileset","tilewidth":16,"tileheight":16,',
    '"image":"tiles.png","imagewidth":128,"imageheight":256}],"layers":[{"type":"tilelayer","id":1,"name":"Ground"},',
    '{"type":"tilelayer","id":2,"name":"Objects"},{"type":"tilelayer","id":3,"name":"Overhead"},',
    '{"type":"objectgroup","id":4,"name":"Collision","visible":false,"encoding":"base64","compression":"zlib"}]}}',
  ].join(""),
);

/** The key that marks a held tileset as a stand-in for a file that could not be read. */
export const MISSING = "tilewright:missing";
