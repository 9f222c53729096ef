-- Loads and saves a user's packed value. One type's entry is decoded, and the others are kept as text.

--#include lib/packed_entry.lua
--#include lib/packed_field.lua

local newDayLength = math.ceil(retention / 7)

-- The version and the length of a day come before the entries.
local FIRST_ENTRY = 7

-- The entries less those that have wholly passed.
---@param entries string
---@param dayLength integer
---@return string
local function withoutPassed(entries, dayLength)
  local kept, at = {}, 1
  while at <= #entries do
    local _, body, after = struct.unpack('>Bc0I2c0', entries, at)
    if (struct.unpack('>I5', body) + DAYS_KEPT) * dayLength > now then
      kept[#kept + 1] = sub(entries, at, after - 1)
    end
    at = after
  end
  return table.concat(kept)
end

---@param list List
---@param value string "" if the user has none
---@return boolean present
function packed.load(list, value)
  if value == '' then
    list.dayLength, list.othersNewest, list.others = newDayLength, 0, ''
    return false
  elseif byte(value) > 1 then
    fail('DAMAGED', "the packed value '" .. list.packedKey .. "' has format version " .. byte(value) ..
      ', which this release cannot read; it was left alone')
  end
  local sound, dayLength, bodyAt, after, latest, earliest = pcall(walkEntries, value, list.type)
  if not sound then
    damaged(list)
  end
  local others = bodyAt and sub(value, FIRST_ENTRY, bodyAt - #list.type - 4) .. sub(value, after) or
    sub(value, FIRST_ENTRY)
  list.dayLength, list.othersNewest = dayLength, (latest + DAYS_KEPT) * dayLength > now and latest or 0
  list.others = (earliest + DAYS_KEPT) * dayLength > now and others or withoutPassed(others, dayLength)
  if not bodyAt then
    return false
  end
  local entry = packed.decode(list, sub(value, bodyAt, after - 1), dayLength)
  list.entry = #entry.runs > 0 and entry or nil
  return list.entry ~= nil
end

---@param list List whose field is a packed one
---@return boolean present
function packed.loadField(list)
  list.dayLength = #list.field > 20 and struct.unpack('>I5', list.field, 8) or 0
  if list.dayLength == 0 then
    damaged(list)
  end
  local entry = packed.decode(list, sub(list.field, 13), list.dayLength)
  list.entry = #entry.runs > 0 and entry or nil
  return list.entry ~= nil
end

-- The lists of the other types in a loaded value, with only their types and entries.
---@param list List
---@return List[]
function packed.others(list)
  local lists, at = {}, 1
  while at <= #list.others do
    local type, body
    type, body, at = struct.unpack('>Bc0I2c0', list.others, at)
    lists[#lists + 1] = { type = type, entry = packed.decode(list, body, list.dayLength) }
  end
  return lists
end

-- When the entry's newest day passes.
---@param list List
---@return integer
function packed.expiresAt(list)
  return (list.entry.runs[#list.entry.runs].day + DAYS_KEPT) * list.dayLength
end

-- Writes the user's key back with list.entry, or without this type if that is nil. Load the list again before any
-- further write.
---@param list List
function packed.save(list)
  if list.inHash then
    saveField(list, list.entry and packedField(packed.encode(list.entry), list.dayLength))
    gather(list)
    return
  end
  local ours, ends = '', (list.othersNewest + DAYS_KEPT) * list.dayLength
  if list.entry then
    local body = packed.encode(list.entry)
    ours, ends = struct.pack('>Bc0I2', #list.type, list.type, #body) .. body, max(ends, packed.expiresAt(list))
  elseif list.others == '' then
    call('UNLINK', list.packedKey)
    return
  end
  if 6 + #list.others + #ours > 1048575 then
    fail('BADARG', "the packed value '" .. list.packedKey .. "' would pass 1 MiB; the user has too many types")
  end
  setFor(list.packedKey, struct.pack('>BI5', 1, list.dayLength) .. list.others .. ours, ends - now)
end
