-- The text form of the fleet's record and of announcements, as in fields.cpp.

local ABOUT_SHARDING = { ring = true, shard_by = true, shard_names = true, shard_weights = true }

---@param text string
---@return string
local function decoded(text)
  return (string.gsub(text, '%%(%x%x)', function(hex) return string.char(tonumber(hex, 16)) end))
end

---@param text string
---@return string
local function encoded(text)
  return (string.gsub(text, '[%% \n]', function(sign) return string.format('%%%02X', sign:byte()) end))
end

---@param text string
---@return table<string, string>
local function fieldsIn(text)
  local fields = {}
  for name, value in string.gmatch(text, '([^ =]+)=([^ ]*)') do
    fields[name] = decoded(value)
  end
  return fields
end

-- How far two fleets are from naming and placing lists alike. 0 if they do.
---@param ours table<string, string>
---@param theirs table<string, string>
---@return integer
local function layoutDistance(ours, theirs)
  local otherRule = false
  for name in pairs(ours.shards ~= '1' and ABOUT_SHARDING or {}) do
    otherRule = otherRule or ours[name] ~= theirs[name]
  end
  local otherNames = ours.keys ~= theirs.keys or ours.names ~= theirs.names
  return (ours.shards ~= theirs.shards and 4 or 0) + (otherNames and 2 or 0) + (otherRule and 1 or 0)
end

---@param line string
---@param fields table<string, string> those of the line
---@return any whether this release can read it as a record
local function isRecord(line, fields)
  return string.sub(line, 1, 2) == '1 ' and tonumber(fields.published) and fields.shard and fields.shards
end
