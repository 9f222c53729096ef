-- Holds a shard's copy of a fleet's record against the caller's, and puts the caller's back if that is the later one.
-- Works on a full server.
--
-- KEYS[1]  "ur:fleet" on a shard of that fleet, or "ur:move" on a shard of the fleet that is being moved into it
-- ARGV[1]  the fleet's layout: its settings as they are announced, "shards", "addresses", and perhaps this "shard"
-- ARGV[2]  the stamp of the caller's record, to look; its whole line, to put it back; or "" if the caller has none
-- ARGV[3]  the layout of the caller's old fleet, with "addresses"; or "" if it has none
--
-- The reply starts with what the shard held: "same", "older", "none", or "newer". After "newer" come that record's
-- generation, time, stamp and line, and then what a writer needs of its move: the phase or "", "shares", 1 if repeats
-- go to both fleets, and whether the caller's old fleet is the one that was copied: "yes", "no" or "perhaps".

--#include lib/fields.lua

local held = redis.call('GETRANGE', KEYS[1], 0, 524287)
local onOldFleet = KEYS[1] == 'ur:move'
local mine = fieldsIn(ARGV[2])

local lines = {}
for line in string.gmatch(held, '[^\n]+') do
  -- Writers ask every second, so the usual answer comes before any parsing.
  if mine.id and string.find(line, ' id=' .. mine.id .. ' ', 1, true) and
    string.find(line, ' published=' .. mine.published .. ' ', 1, true) then
    return { 'same' }
  end
  lines[#lines + 1] = line
end
-- A value that is damaged, or from a later release, is left alone.
if lines[1] and not isRecord(lines[1], fieldsIn(lines[1])) then
  return { 'same' }
end

local ours, old = fieldsIn(ARGV[1]), fieldsIn(ARGV[3])

---@param record table<string, string>
---@return boolean
local function leadsFromOld(record)
  return layoutDistance(old, fieldsIn(record.from_layout or '')) == 0
end

-- The line with the caller's id, or else the one that stands in its place.
local position, theirs
for i, line in ipairs(lines) do
  local record = fieldsIn(line)
  local inPlace = onOldFleet and leadsFromOld(record) or not onOldFleet and layoutDistance(ours, record) == 0
  if isRecord(line, record) and (record.id == mine.id or (inPlace and not theirs)) then
    position, theirs = i, record
  end
end

---@return boolean
local function theirsIsLater()
  local ourGeneration, theirGeneration = tonumber(mine.generation) or 0, tonumber(theirs.generation) or 0
  if theirs.id == mine.id and ourGeneration ~= theirGeneration then
    return theirGeneration > ourGeneration
  end
  return tonumber(theirs.published) > (tonumber(mine.published) or -1)
end

---@param fleet table<string, string>
---@return string
local function addressesOf(fleet)
  return string.sub(redis.sha1hex(fleet.addresses or ''), 1, 16)
end

---@return string
local function wasCopied()
  if ARGV[3] == '' or not theirs.from_layout then
    return 'yes'
  elseif not leadsFromOld(theirs) then
    return 'no'
  end
  return addressesOf(old) == theirs.from_addresses and 'yes' or 'perhaps'
end

if theirs and theirsIsLater() then
  -- The old fleet may know of a move to some other fleet.
  local unrelated = mine.id or theirs.phase == 'idle' or layoutDistance(ours, theirs) > 0
  if onOldFleet and theirs.id ~= mine.id and unrelated then
    return { 'none' }
  elseif onOldFleet and not mine.id and (theirs.to_addresses or addressesOf(ours)) ~= addressesOf(ours) then
    return redis.error_reply("MISMATCH the old fleet was moved to other addresses than the new fleet's, which has " ..
      'no record. If it is the same fleet, run unreadctl move status; if it is another, publish it')
  end
  local generation = tonumber(theirs.generation) or 0
  local stamp = string.format('id=%s generation=%d published=%s', theirs.id, generation, theirs.published)
  return { 'newer', generation, tonumber(theirs.published), stamp, lines[position], theirs.phase or '',
    theirs.shares or '', theirs.repeats and 1 or 0, wasCopied() }
end

if isRecord(ARGV[2], mine) and layoutDistance(ours, mine) == 0 then
  local place = theirs and theirs.id == mine.id and theirs.shard or ours.shard or '1'
  lines[position or #lines + 1] = string.gsub(ARGV[2], ' shard=%d+', ' shard=' .. place)
  -- A first write that cannot grow memory lets the second one through.
  redis.call('PERSIST', KEYS[1])
  redis.call('SET', KEYS[1], table.concat(lines, '\n'))
end
return { theirs and theirs.id == mine.id and 'older' or 'none' }
