-- Puts lists back as the journal saved them, unless they have moved on since.
--
-- Per list: its type; the mark that the job left, as count, expiry, slack in ms and digest; the image; and, if the
-- job changed the badge, when the user had last read by then. No other undo may change a badge.
-- A set that was saved in pages must be waiting under the staging key.
-- Reply per list: {"restored", bytes freed}, {"moved on"} or {"expired"}.

--#include lib/list.lua
--#include lib/merge.lua
--#include lib/image.lua

-- Whether the list holds no id but those that were saved. A user who has read it and then got as many new messages has
-- the count that the job left, and in a packed value the same day too. A digest tells filters and fingerprints apart,
-- but there is none if the job was killed before it could note it.
---@param list List
---@param image table
---@param entry Entry|TimedEntry|nil the saved one
---@param hasDigest boolean
---@return boolean
local function holdsOnlySavedIds(list, image, entry, hasDigest)
  local saved = image.members or image.sample or {}
  if list.size and not image.setKept then
    local known = {}
    for _, id in ipairs(saved) do
      known[id] = true
    end
    local staged = image.size and not image.members
    for _, id in ipairs(set.ids(list)) do
      if not known[id] and not (staged and call('SISMEMBER', list.stagingKey, id) == 1) then
        return false
      end
    end
  end
  if hasDigest then
    return true
  end
  local sameScheme = (list.scheme == schemes.timed) == (image.timed ~= nil)
  return (not list.entry or list.scheme.holder.madeOf(list, saved, sameScheme and entry or nil))
    and (not list.filter or (list.entry and bloom or list.scheme.holder).madeOf(list, saved, image.filter or ''))
end

return eachList(7, function(list, count, expiry, slack, digest, saved, lastRead)
  local changesBadge = lastRead ~= ''
  local image = cmsgpack.unpack(saved)
  if type(image) ~= 'table' or (image.v ~= 1 and image.v ~= 2) then
    fail('DAMAGED', 'the saved image is damaged, or from a later release')
  end
  load(list)
  local holder, entry = packed, image.body and packed.decode(list, image.body, image.dayLength)
  -- No marker falls back.
  local marker = max(list.userMarker or 0, list.scheme == schemes.timed and list.entry.marker or 0)
  if image.timed then
    holder, entry = timed, timed.decode({ packedKey = list.packedKey, userMarker = marker }, image.timed)
  elseif changesBadge and marker > (list.userMarker or 0) then
    holder, entry = timed, newEntry(retention, marker)
  end
  if not matchesMark(list, count, expiry, slack, digest) or
    (changesBadge and image.timed and lastReadOf(list) > tonumber(lastRead)) or
    not (changesBadge or holdsOnlySavedIds(list, image, entry, digest ~= '')) then
    return { 'moved on' }
  end
  for _, ends in pairs({ image.setEnds, image.filterEnds, image.counterEnds }) do
    if ends ~= 0 and ends <= now then
      return { 'expired' }
    end
  end
  local function remaining(ends)
    return ends ~= 0 and ends - now or nil
  end

  local staged = image.size and not image.members and not image.setKept
  local size = staged and call('SCARD', list.stagingKey) or image.size
  if staged and size < image.size then
    fail('DAMAGED', 'the staged copy of the set is incomplete')
  end
  local counter = image.counter
  if staged and not changesBadge and not counter and list.counter and list.counter > size then
    -- The set grew while its pages were saved, so only the counter still has the count.
    counter, image.counterEnds = list.counter, image.setEnds
  end
  local restoredCount = image.count or entry and holder.total(entry) or counter or (not image.filter and size) or 0
  if list.counterKey and not changesBadge and max(0, min(cap, restoredCount)) ~= min(cap, countOf(list)) then
    return { entry and 'expired' or 'moved on' }
  end

  local withPacked = entry ~= nil or list.entry ~= nil
  local before = bytesOf(list, withPacked)
  if entry then
    loadEntry(list)
    if image.body and list.others ~= '' and list.dayLength ~= image.dayLength then
      return { 'moved on' }
    end
    list.dayLength, list.entry = image.dayLength or list.dayLength, entry
    holder.save(list)
  end
  if image.members then
    if changesBadge then
      call('UNLINK', list.setKey)
    end
    set.addAll(list, image.members)
  elseif staged then
    call('RENAME', list.stagingKey, list.setKey)
  end
  if image.filter then
    setFor(list.filterKey, image.filter, remaining(image.filterEnds))
  end
  if counter then
    setFor(list.counterKey, digits(counter), remaining(image.counterEnds))
  end
  if image.size then
    local ttl = remaining(image.setEnds)
    call(ttl and 'PEXPIRE' or 'PERSIST', list.setKey, unpack({ ttl and digits(ttl) }))
  end

  if list.entry and not entry then
    dropEntry(list)
  end
  for _, key in pairs({ not image.size and list.size and list.setKey or nil,
    not image.filter and list.filter and list.filterKey or nil,
    not counter and list.counter and list.counterKey or nil }) do
    call('UNLINK', key)
  end
  local left = bytesOf(reloaded(list), withPacked)
  return { 'restored', before and left and before - left or false }
end)
