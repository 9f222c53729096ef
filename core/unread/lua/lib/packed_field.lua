-- Packed entries of a user who also has timed lists. Each is then a field of the user's hash: the head, with the length
-- of a day as its second number, and the entry's body.

--#include lib/user_hash.lua

-- Writes the list's field, or with nil removes it.
---@param list List
---@param field string?
local function saveField(list, field)
  if field then
    local _, first, second = struct.unpack(FIELD_HEAD, field)
    local failure = putField(list.packedKey, list.type, field, first + second, math.ceil(second / 64), list.field and 0)
    if failure then
      error(failure.err, 0)
    end
  else
    call('HDEL', list.packedKey, list.type)
  end
  list.field, list.inHash = field, field ~= nil or list.inHash
end

---@param body string
---@param dayLength integer
---@return string
local function packedField(body, dayLength)
  return struct.pack(FIELD_HEAD, PACKED_FIELD, (struct.unpack('>I5', body) + DAYS_KEPT - 1) * dayLength, dayLength) ..
    body
end

-- Before a timed list is written: turns the user's packed value, less this list's entry, into a hash.
--
-- The key is removed and made again, which a slot in migration would not allow. But no script runs on such a slot
-- unless all its keys exist.
---@param list List
function packed.spread(list)
  if not list.inString then
    return
  end
  -- Any other refusal than for the key's type, such as for memory or rights, must come before the value is gone.
  local key = list.packedKey
  local refusal = redis.pcall('HSET', key, '', '').err
  if not string.find(refusal, 'WRONGTYPE', 1, true) then
    error(refusal, 0)
  end
  call('UNLINK', key)
  local at = 1
  while at <= #list.others do
    local type, body
    type, body, at = struct.unpack('>Bc0I2c0', list.others, at)
    call('HSET', key, type, packedField(body, list.dayLength))
  end
  if at > 1 then
    call('PEXPIRE', key, digits((list.othersNewest + DAYS_KEPT) * list.dayLength - now))
  end
  list.inString, list.others = nil, ''
end

-- Makes the hash a packed value again, once it has only packed entries with one length of day.
---@param list List
local function gather(list)
  local entries, seen, ends, dayLength, cursor = {}, {}, 0, nil, '0'
  repeat
    local page = call('HSCAN', list.packedKey, cursor, 'COUNT', 32)
    for i = 2, #page[2], 2 do
      local type, field = page[2][i - 1], page[2][i]
      local sound, format, first, second = pcall(struct.unpack, FIELD_HEAD, field)
      if not sound or (format ~= PACKED_FIELD and format ~= TIMED_FIELD) then
        return
      elseif first + second > now and not seen[type] then
        if format ~= PACKED_FIELD or second ~= (dayLength or second) then
          return
        end
        -- As in any packed value, the entry that was written last comes last.
        local entry = struct.pack('>Bc0I2', #type, type, #field - 12) .. sub(field, 13)
        table.insert(entries, type == list.type and #entries + 1 or 1, entry)
        ends, dayLength, seen[type] = max(ends, first + second), second, true
      end
    end
    cursor = page[1]
  until cursor == '0'
  local value = dayLength and struct.pack('>BI5', 1, dayLength) .. table.concat(entries)
  if not value then
    call('UNLINK', list.packedKey)
  elseif #value <= 1048575 then
    setFor(list.packedKey, value, ends - now)
  end
end
