-- Sets or removes a scheme choice: a user's pin, or the fleet's default. Works on a full server.
--
-- KEYS[1] the key. ARGV[1] the scheme, or "" to remove it. ARGV[2], if given, is what the key must hold now.
-- Reply: what the key held, or "".

local held = redis.pcall('GET', KEYS[1]) or ''
if type(held) == 'table' then
  if not string.find(held.err, 'WRONGTYPE', 1, true) then
    return held
  end
  local name = string.gsub(KEYS[1], '%c', '?')
  return redis.error_reply("WRONGTYPE key '" .. name .. "' holds a " .. redis.call('TYPE', KEYS[1]).ok ..
    ', not a scheme')
end
if held ~= ARGV[1] and held == (ARGV[2] or held) then
  if ARGV[1] == '' then
    redis.call('UNLINK', KEYS[1])
  else
    -- A first write that cannot grow memory lets the second one through.
    redis.call('PERSIST', KEYS[1])
    redis.call('SET', KEYS[1], ARGV[1])
  end
end
return held
