--#include short/start.lua

-- All of one user's counts, from one EXISTS for the lists' own keys and one reading of the packed value. Gives nil or
-- raises an error unless each list's keys are sound and belong to one scheme.
---@return table? reply
local function countUsual()
  local KEYS, ARGV, lists = KEYS, ARGV, #KEYS / 5
  -- A command takes fewer than 1,000 keys safely.
  if lists < 1 or lists > 300 or #ARGV ~= SETTINGS + lists then
    return nil
  end
  local packedKey, wantsOthers = KEYS[4], ARGV[#ARGV] == ''
  local named = wantsOthers and lists - 1 or lists
  local ownKeys = { unpack(KEYS, 1, 3 * named) }
  for i = 1, named do
    local keys, own = 5 * i, 3 * i
    if KEYS[keys - 1] ~= packedKey or ARGV[SETTINGS + i] == '' then
      return nil
    end
    ownKeys[own - 2], ownKeys[own - 1], ownKeys[own] = KEYS[keys - 4], KEYS[keys - 3], KEYS[keys - 2]
  end
  if KEYS[5 * lists - 1] ~= packedKey then
    return nil
  end

  local left, value = named > 0 and call('EXISTS', unpack(ownKeys)) or 0, call('GETRANGE', packedKey, '0', '1048575')
  local inValue, inOrder = {}, wantsOthers and {}
  if value ~= '' then
    walkEntries(value, nil, function(type, bodyAt, after, dayLength)
      local count = not inValue[type] and tallyRuns(value, bodyAt, after, now / dayLength - DAYS_KEPT) or
        error('a damaged entry')
      inValue[type] = count < cap and count or cap
      if inOrder then
        inOrder[#inOrder + 1] = type
      end
    end)
  end

  local reply, length = {}, 0
  for i = 1, named do
    local type, keys = ARGV[SETTINGS + i], 5 * i - 5
    local count = inValue[type]
    if left > 0 and not count then
      -- Only the keys that the default scheme makes likely are read. If there are others, some are left at the end.
      local counter = defaultScheme ~= 'set' and call('GET', KEYS[keys + 3])
      if counter then
        count = #counter <= 15 and string.find(counter, '^%d+$') and counter + 0 or error('no count')
        -- A set of another size than the count may be uncounted.
        local hasIds = defaultScheme ~= 'set-counter' and call('GETRANGE', KEYS[keys + 2], '0', '0') ~= '' or
          count > 0 and call('SCARD', KEYS[keys + 1]) == count
        left = left - (hasIds and 2 or 1)
      elseif defaultScheme == 'set' or defaultScheme == 'packed' then
        count = call('SCARD', KEYS[keys + 1])
        left = count > 0 and left - 1 or left
      end
    end
    if count and count > 0 then
      reply[length + 1], reply[length + 2], length = type, count, length + 2
    end
  end
  if left > 0 then
    return nil
  elseif inOrder then
    for i = 1, named do
      inValue[ARGV[SETTINGS + i]] = 0
    end
    for _, type in ipairs(inOrder) do
      if inValue[type] > 0 then
        reply[length + 1], reply[length + 2], length = type, inValue[type], length + 2
      end
    end
  end
  return reply
end
