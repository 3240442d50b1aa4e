-- Writes nodes.json and mods.txt into the world's folder, once every mod has had its say.

local NODE_FIELDS = { "drawtype", "light_source", "visual_scale", "mesh", "node_box", "paramtype2", "palette",
  "color", "use_texture_alpha", "alpha", "waving", "leveled", "leveled_max", "groups" }
local TILE_LISTS = { "tiles", "overlay_tiles", "special_tiles" }
local TILE_FIELDS = { "name", "image", "animation", "color", "backface_culling", "tileable_vertical" }
local ENTITY_FIELDS = { "visual", "textures", "spritediv", "initial_sprite_basepos", "use_texture_alpha",
  "visual_size", "glow" }

---A copy that JSON can hold. Mods leave functions in tables, and mix lists with keys.
---@param value any
---@param depth integer
---@return any
local function plain(value, depth)
  local kind = type(value)
  if kind == "string" or kind == "boolean" or (kind == "number" and math.abs(value) < math.huge) then
    return value
  end
  if kind ~= "table" or depth > 6 then
    return nil
  end
  local copy = {}
  for key, item in pairs(value) do
    if type(key) == "string" then
      copy[key] = plain(item, depth + 1)
    end
  end
  if next(copy) == nil then
    for index, item in ipairs(value) do
      copy[index] = plain(item, depth + 1)
    end
  end
  return copy
end

---@param source table
---@param fields string[]
---@return table
local function pick(source, fields)
  local picked = {}
  for _, field in ipairs(fields) do
    picked[field] = plain(source[field], 0)
  end
  return picked
end

---@param def table
---@return table
local function describe_node(def)
  local node = pick(def, NODE_FIELDS)
  for _, list in ipairs(TILE_LISTS) do
    if type(def[list]) == "table" then
      node[list] = {}
      for index, tile in ipairs(def[list]) do
        node[list][index] = type(tile) == "table" and pick(tile, TILE_FIELDS) or plain(tile, 0)
      end
    end
  end
  return node
end

---Old mods put an entity's properties at the top of its definition; initial_properties wins.
---@param def table
---@return table
local function describe_entity(def)
  local entity = pick(def, ENTITY_FIELDS)
  for field, value in pairs(pick(def.initial_properties or {}, ENTITY_FIELDS)) do
    entity[field] = value
  end
  return entity
end

---One definition a line, by name.
---@param registered table<string, table>
---@param describe fun(def: table): table
---@return string
local function json_list(registered, describe)
  local names = {}
  for name in pairs(registered) do
    names[#names + 1] = name
  end
  table.sort(names)
  local lines = {}
  for index, name in ipairs(names) do
    local described = describe(registered[name])
    described.name = name
    lines[index] = assert(core.write_json(described)):gsub("\n$", "")
  end
  return "[\n" .. table.concat(lines, ",\n") .. "\n]"
end

core.after(0, function()
  local folders = {}
  for index, name in ipairs(core.get_modnames()) do
    folders[index] = name .. "\t" .. core.get_modpath(name) .. "\n"
  end
  local world = core.get_worldpath()
  assert(core.safe_file_write(world .. "/mods.txt", table.concat(folders)))
  assert(core.safe_file_write(world .. "/nodes.json", '{"nodes":' .. json_list(core.registered_nodes, describe_node)
    .. ',\n"entities":' .. json_list(core.registered_entities, describe_entity)
    .. ',\n"aliases":' .. assert(core.write_json(core.registered_aliases)) .. "}\n"))
  core.request_shutdown()
end)
