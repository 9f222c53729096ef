--#include short/start.lua

-- Reads one list. Raises an error unless its keys are sound and belong to one scheme.
---@param keys integer how many keys come before the list's
---@param type string
---@param first integer firstKind
---@param filterEnd string the last byte that is wanted of a filter
---@return integer? size, integer? counter, string? filter
---@return string? value the user's packed value, followed by what walkEntries gives for it
local function readList(keys, type, first, filterEnd)
  local KEYS, read = KEYS, redis.call
  -- EXISTS says how many keys there are. They are then read, the likeliest first, until that many are found.
  local left = read('EXISTS', KEYS[keys + 1], KEYS[keys + 2], KEYS[keys + 3], KEYS[keys + 4])
  local size, counter, filter, value
  for kind = first, first + 3 do
    if left == 0 then
      break
    elseif kind % 4 == 0 then
      value = read('GETRANGE', KEYS[keys + 4], '0', '1048575')
      left, value = value ~= '' and left - 1 or left, value ~= '' and value
    elseif kind % 4 == 1 then
      size = read('SCARD', KEYS[keys + 1])
      left, size = size > 0 and left - 1 or left, size > 0 and size
    elseif kind % 4 == 2 then
      counter = read('GET', KEYS[keys + 3])
      if counter then
        left, counter = left - 1, #counter <= 15 and string.find(counter, '^%d+$') and counter + 0 or error('no count')
      end
    else
      filter = read('GETRANGE', KEYS[keys + 2], '0', filterEnd)
      left, filter = filter ~= '' and left - 1 or left, filter ~= '' and filter
    end
  end
  if left > 0 or (size and (filter or counter and (counter ~= size or defaultScheme == 'set'))) then
    error('an empty string, leftovers, or a set that may be uncounted')
  elseif not value then
    return size, counter, filter
  end
  local dayLength, bodyAt, after, latest, earliest = walkEntries(value, type)
  if bodyAt and (size or counter or filter) then
    error('leftovers')
  end
  return size, counter, filter, value, dayLength, bodyAt, after, latest, earliest
end
