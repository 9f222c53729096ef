-- A user who has a timed list keeps a hash where others keep a packed value. It has a field for each type, and each
-- field starts with the same head: its format (1 byte), and two numbers (6 and 5) whose sum is when the field ends.

local FIELD_HEAD, TIMED_FIELD, PACKED_FIELD = '>BI6I5', 1, 129

-- Writes a field, and makes the key last at least as long. Its first write can grow memory.
--
-- The key's end is rounded up to a 64th of the retention, so that a busy list seldom has to move it. Fields that have
-- ended would stay for as long as the key does, so a write that lengthens its life or adds a field drops some of them.
---@param key string
---@param name string
---@param field string
---@param ends integer
---@param step integer
---@param endedAt integer? the end of the field that it replaces, if that had the same step; or 0; nil for a new field
---@return table? the error, if nothing was written
local function putField(key, name, field, ends, step, endedAt)
  ends = ends + -ends % step
  local left = (not endedAt or endedAt + -endedAt % step < ends) and call('PTTL', key)
  local fields = not endedAt and left ~= -2 and call('HLEN', key) or 0
  local full = fields >= 10000 and name ~= ''
  local written = not full and redis.pcall('HSET', key, name, field)
  if written and written ~= 0 and written ~= 1 then
    return written
  end
  local lengthens = written and left and left < ends - now
  if lengthens then
    -- The 20 ms keep the time that a script takes from passing for a shortfall.
    call('PEXPIRE', key, string.format('%d', math.max(ends - now, left == -1 and retention or 0) + 20))
  end
  if (lengthens and left ~= -2) or fields > 16 then
    local drawn = redis.pcall('HRANDFIELD', key, (lengthens or full) and '16' or '2', 'WITHVALUES')
    for i = 2, #drawn, 2 do
      local sound, format, first, second = pcall(struct.unpack, FIELD_HEAD, drawn[i])
      if sound and (format == TIMED_FIELD or format == PACKED_FIELD) and first + second <= now then
        redis.pcall('HDEL', key, drawn[i - 1])
      end
    end
  end
  return full and { err = "BADARG the user's lists in '" .. key .. "' have 10,000 types, which is the limit" } or nil
end
