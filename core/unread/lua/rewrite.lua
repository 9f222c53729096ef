-- Replaces the messages of lists, unless they have changed since they were looked at. A timed list keeps its marker and
-- its retractions. Each list stays in its scheme.
--
-- Per list: its type; its count, expiry and digest as save.lua gave them; the later of its marker and the user's last
-- read, or 0; "1" if it may only lose ids; and its new items, oldest first. An item is a kind (1 byte: 1 if undated,
-- plus 2 if it is a count), a time (6), a timed fingerprint or the count (4), and an id after two bytes of length.
-- Reply per list: {"stale"}, {"lacks ids"} or {"changed", bytes freed, count, expiry, digest}.

--#include lib/list.lua
--#include lib/merge.lua
--#include lib/image.lua

---@class NewItem: Item
---@field id string
---@field isCount boolean

-- Whether the list holds an id for each message that it counts, and yet not all of these.
---@param list List
---@param items NewItem[]
---@return boolean
local function lacksAny(list, items)
  local held = list.size or list.entry and #list.entry.prints / 3
  for _, item in ipairs(held and held >= countOf(list) and items or {}) do
    if not item.isCount and not holds(list, item.id) then
      return true
    end
  end
  return false
end

---@param list List
---@param items NewItem[]
local function writeTimed(list, items)
  local entry, messages = entryOf(list, retention), {}
  entry.counts = {}
  for _, item in ipairs(items) do
    entry.newest = max(entry.newest, item.time)
    if item.isCount then
      addCount(entry, item.number, item)
    else
      messages[#messages + 1] = item
    end
  end
  entry.prints, list.entry = textOf(entry, messages), entry
  timed.save(list)
end

---@param list List
---@param items NewItem[]
local function writePacked(list, items)
  local hadEntry = list.entry
  list.entry = nil
  for _, item in ipairs(items) do
    packed.absorb(list, { not item.isCount and item.id or nil }, item.isCount and item.number or 1,
      item.time + retention - now)
  end
  if list.entry or hadEntry then
    packed.save(list)
  end
end

---@param list List
---@param scheme Scheme
---@param items NewItem[]
local function writeOwnKeys(list, scheme, items)
  local ids, count, ttl = {}, 0, max(1, items[#items].time + retention - now)
  for _, item in ipairs(items) do
    ids[#ids + 1], count = not item.isCount and item.id or nil, count + (item.isCount and item.number or 1)
  end
  if #ids > 0 then
    scheme.holder.addAll(list, ids, ttl)
    call('PEXPIRE', list[scheme.holder.keyField], digits(count > #ids and clearlyShorter(ttl) or ttl))
  end
  if list.counterKey and (scheme.counted or count > #ids) then
    setFor(list.counterKey, digits(count), ttl)
  end
end

return eachList(7, function(list, count, expiry, digest, lastRead, onlyLoses, text)
  local items, at = {}, 1
  while at <= #text do
    local kind, time, number, id
    kind, time, number, id, at = struct.unpack('>BI6I4I2c0', text, at)
    items[#items + 1] = { time = time, number = number, id = id, undated = kind % 2 == 1, isCount = kind >= 2 }
  end
  load(list)
  local scheme = list.scheme or nextScheme(list)
  if scheme.hasEntry and not list.entry then
    loadEntry(list)
  end
  if not matchesMark(list, count, expiry, '1000', digest) or
    (scheme == schemes.timed and lastReadOf(list) ~= tonumber(lastRead)) then
    return { 'stale' }
  elseif onlyLoses == '1' and lacksAny(list, items) then
    return { 'lacks ids' }
  end

  local before = bytesOf(list, scheme.hasEntry)
  for _, key in pairs({ list.size and list.setKey, list.filter and list.filterKey,
    list.counter and list.counterKey }) do
    call('UNLINK', key)
  end
  list.filter = nil
  if scheme == schemes.timed then
    writeTimed(list, items)
  elseif scheme == schemes.packed then
    writePacked(list, items)
  elseif #items > 0 then
    writeOwnKeys(list, scheme, items)
  end
  local after = reloaded(list)
  local left = bytesOf(after, scheme.hasEntry)
  return { 'changed', before and left and before - left or false, countOf(after), expiryOf(after), digestOf(after) }
end)
