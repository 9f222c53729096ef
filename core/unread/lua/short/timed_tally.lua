--#include lib/timed_format.lua

-- Where the field "" has its marker, by its length.
local MARKER_AT = { [12] = 2, [29] = 13, [30] = 13 }

-- The count in a timed list's field, read in place. Raises an error for any other field.
---@param field string
---@param forAll string|false the field ""
---@return integer
local function tallyTimed(field, forAll)
  if string.byte(field) ~= TIMED_FIELD or
    (forAll and (not MARKER_AT[#forAll] or string.byte(forAll) ~= TIMED_FIELD)) then
    error('another format')
  elseif #field == 12 then
    return 0
  end
  local _, newest, kept, marker, counts, retractions = struct.unpack(TIMED_HEAD, field)
  local size, layout, period = 8, '>I4I4', 4294967296
  if kept > LONGEST_NARROW then
    size, layout, period = 9, '>I4I5', 1099511627776
  end
  local first = 22 + (counts + retractions) * size
  local count = (#field + 1 - first) / size
  if count < 0 or count % 1 ~= 0 or kept == 0 then
    error('a damaged field')
  elseif forAll then
    marker = math.max(marker, (struct.unpack('>I6', forAll, MARKER_AT[#forAll])))
  end
  -- Times are doubled here, as in a stamp.
  local top, passed, covered = 2 * newest + 1, 2 * (now - kept) + 1, 2 * marker + 1
  for at = 22, 21 + counts * size, size do
    local amount, stamp = struct.unpack(layout, field, at)
    stamp = top - (top - stamp) % period
    count = stamp > passed and (stamp > covered or stamp % 2 == 1) and count + amount or count
  end
  for at = first, #field, size do
    local _, stamp = struct.unpack(layout, field, at)
    stamp = top - (top - stamp) % period
    if stamp > passed and stamp > covered then
      break
    elseif stamp <= passed or stamp % 2 == 0 then
      count = count - 1
    end
  end
  return count
end
