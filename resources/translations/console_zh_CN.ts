<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>Console</name>
    <message>
        <source>No data</source>
        <translation>暂无数据</translation>
    </message>
    <message>
        <source>host:port, or redis://user@host:port/db</source>
        <translation>host:port 或 redis://user@host:port/db</translation>
    </message>
    <message>
        <source>Addresses</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>One server, every shard in the service&apos;s order, any node of a cluster, or the sentinels. rediss:// means TLS.</source>
        <translation>单台服务器、按业务服务的顺序列出的所有分片、集群的任一节点，或哨兵。rediss:// 表示 TLS。</translation>
    </message>
    <message>
        <source>give at least one</source>
        <translation>请至少填写一个</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>%1, no limit</source>
        <translation>%1，无上限</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 毫秒</translation>
    </message>
    <message>
        <source>Its memory cannot be shown.</source>
        <translation>无法显示其内存。</translation>
    </message>
    <message>
        <source>For a distant server, raise the timeout or add an SSH tunnel, under Network.</source>
        <translation>如果服务器较远，请在“网络”中调高超时或添加 SSH 隧道。</translation>
    </message>
    <message>
        <source>Check the address, and TLS under Network.</source>
        <translation>请检查地址，以及“网络”中的 TLS 设置。</translation>
    </message>
    <message>
        <source>replica</source>
        <translation>从节点</translation>
    </message>
    <message>
        <source>counter store</source>
        <translation>计数存储</translation>
    </message>
    <message>
        <source>one server</source>
        <translation>单机</translation>
    </message>
    <message>
        <source>sharded by the client</source>
        <translation>客户端分片</translation>
    </message>
    <message>
        <source>Redis Cluster</source>
        <translation>Redis 集群</translation>
    </message>
    <message>
        <source>Sentinel</source>
        <translation>哨兵</translation>
    </message>
    <message>
        <source>No instance can be used</source>
        <translation>没有可用的实例</translation>
    </message>
    <message>
        <source>It answers</source>
        <translation>实例有响应</translation>
    </message>
    <message>
        <source>Both instances answer</source>
        <translation>两个实例均有响应</translation>
    </message>
    <message>
        <source>All %1 instances answer</source>
        <translation>%1 个实例均有响应</translation>
    </message>
    <message>
        <source>%1 of %2 instances answer</source>
        <translation>%2 个实例中有 %1 个响应</translation>
    </message>
    <message>
        <source>Not tested yet</source>
        <translation>尚未测试</translation>
    </message>
    <message>
        <source>A test asks each server how it is, and looks at the names of some keys. It writes nothing.</source>
        <translation>测试会查询每台服务器的状态，并查看部分键名，不会写入任何内容。</translation>
    </message>
    <message>
        <source>The fleet is published, so settings that you leave as they are come from its servers.</source>
        <translation>实例组已发布，未改动的设置取自其服务器。</translation>
    </message>
    <message>
        <source>The fleet is not published, and no writer has announced itself.</source>
        <translation>实例组未发布，也没有写入方登记。</translation>
    </message>
    <message>
        <source>The fleet is not published. Settings that you leave as they are come from its writers.</source>
        <translation>实例组未发布。未改动的设置取自其写入方。</translation>
    </message>
    <message>
        <source>And %1 more.</source>
        <translation>另有 %1 个。</translation>
    </message>
    <message>
        <source>Connect to a fleet</source>
        <translation>连接实例组</translation>
    </message>
    <message>
        <source>Edit %1</source>
        <translation>编辑 %1</translation>
    </message>
    <message>
        <source>Counts live on servers of their own</source>
        <translation>计数存放在单独的服务器上</translation>
    </message>
    <message>
        <source>Then publish its settings on the servers</source>
        <translation>随后将其设置发布到服务器</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Colleagues then need only the addresses, and a change under other settings is refused. A preview comes first.</source>
        <translation>此后同事只需知道地址，而按其他设置所做的更改会被拒绝。发布前会先预览。</translation>
    </message>
    <message>
        <source>Test connection</source>
        <translation>测试连接</translation>
    </message>
    <message>
        <source>Saving writes the file anew, without its comments.</source>
        <translation>保存会重写该文件，其中的注释不会保留。</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Existing keys</source>
        <translation>现有键</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>Counter store</source>
        <translation>计数存储</translation>
    </message>
    <message>
        <source>Most fleets need none. With a second store, such as Tair, restarting the servers that remember ids loses no count. Such a fleet has only the set-counter and bloom schemes, and recording a message takes two steps.</source>
        <translation>大多数实例组不需要。有了第二个存储（如 Tair），重启存放 ID 的服务器就不会丢失计数。这样的实例组只能使用 set-counter 和 bloom 方案，且记录一条消息需要两步。</translation>
    </message>
    <message>
        <source>Save and connect</source>
        <translation>保存并连接</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Asking the servers…</source>
        <translation>正在查询服务器…</translation>
    </message>
    <message>
        <source>The test could not run</source>
        <translation>无法运行测试</translation>
    </message>
    <message>
        <source>No instance can be used. The Servers tab says why.</source>
        <translation>没有可用的实例。原因见“服务器”标签页。</translation>
    </message>
    <message>
        <source>These servers hold another service&apos;s unread keys, such as %1. The console can work with them as they are.</source>
        <translation>这些服务器上存有其他服务的未读键，例如 %1。控制台可以直接使用它们。</translation>
    </message>
    <message>
        <source>Use these keys</source>
        <translation>使用这些键</translation>
    </message>
    <message>
        <source>Use these settings</source>
        <translation>使用这些设置</translation>
    </message>
    <message>
        <source>These are sentinels. They may need the primary&apos;s name, or a login of their own.</source>
        <translation>这些是哨兵。可能需要填写主节点名称，或哨兵自己的登录信息。</translation>
    </message>
    <message>
        <source>Set up Sentinel</source>
        <translation>设置哨兵</translation>
    </message>
    <message>
        <source>From what is stored: %1.</source>
        <translation>根据已存储的数据得出：%1。</translation>
    </message>
    <message>
        <source>The fleet is now read-only, which you can change under Servers.</source>
        <translation>实例组现为只读，可在“服务器”中更改。</translation>
    </message>
    <message>
        <source>Its filters are taken to be Java ones; check that under Settings.</source>
        <translation>其过滤器被视为 Java 过滤器；请在“设置”中确认。</translation>
    </message>
    <message>
        <source>The addresses have been corrected.</source>
        <translation>地址已更正。</translation>
    </message>
    <message>
        <source>The settings now match what is stored.</source>
        <translation>设置现已与存储的数据一致。</translation>
    </message>
    <message>
        <source>Save and connect anyway</source>
        <translation>仍然保存并连接</translation>
    </message>
    <message>
        <source>wrong type</source>
        <translation>类型错误</translation>
    </message>
    <message>
        <source>other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>键</translation>
    </message>
    <message>
        <source>Read as</source>
        <translation>识别为</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Another service names the keys</source>
        <translation>键名由其他服务决定</translation>
    </message>
    <message>
        <source>That service, as it is</source>
        <translation>该服务，保持原样</translation>
    </message>
    <message>
        <source>Unread Console&apos;s scripts</source>
        <translation>Unread Console 的脚本</translation>
    </message>
    <message>
        <source>Plain</source>
        <translation>原始文本</translation>
    </message>
    <message>
        <source>Java-serialized</source>
        <translation>Java 序列化</translation>
    </message>
    <message>
        <source>JSON strings</source>
        <translation>JSON 字符串</translation>
    </message>
    <message>
        <source>Found by sampling</source>
        <translation>由抽样得出</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>Sampled keys</source>
        <translation>抽样的键</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Propose templates</source>
        <translation>推荐模板</translation>
    </message>
    <message>
        <source>Pins</source>
        <translation>方案固定项</translation>
    </message>
    <message>
        <source>Sets of ids</source>
        <translation>ID 集合</translation>
    </message>
    <message>
        <source>Bloom filters</source>
        <translation>布隆过滤器</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>As in unread:&lt;user&gt;:&lt;type&gt;. Keys that match no template are never changed.</source>
        <translation>形如 unread:&lt;user&gt;:&lt;type&gt;。不匹配任何模板的键绝不会被更改。</translation>
    </message>
    <message>
        <source>Key names are</source>
        <translation>键名编码</translation>
    </message>
    <message>
        <source>Ids are</source>
        <translation>ID 编码</translation>
    </message>
    <message>
        <source>Written by</source>
        <translation>写入方</translation>
    </message>
    <message>
        <source>Message types</source>
        <translation>消息类型</translation>
    </message>
    <message>
        <source>Between commas. Add any that the sample missed.</source>
        <translation>用英文逗号分隔。请补上抽样遗漏的类型。</translation>
    </message>
    <message>
        <source>Does a service already keep its counts here?</source>
        <translation>是否已有服务在这里存放计数？</translation>
    </message>
    <message>
        <source>The console reads the names of a few thousand keys, and proposes templates and types for them. It writes nothing.</source>
        <translation>控制台会读取几千个键名，并据此推荐模板和类型，不会写入任何内容。</translation>
    </message>
    <message>
        <source>Sample the keys</source>
        <translation>抽样键名</translation>
    </message>
    <message>
        <source>Sampling the keys…</source>
        <translation>正在抽样键名…</translation>
    </message>
    <message>
        <source>The keys could not be sampled</source>
        <translation>无法抽样键名</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>The servers hold no keys</source>
        <translation>服务器上没有键</translation>
    </message>
    <message>
        <source>A new fleet needs no templates.</source>
        <translation>新的实例组不需要模板。</translation>
    </message>
    <message>
        <source>No keys look like unread lists. If some below are, tick the box at the left and write their templates.</source>
        <translation>没有像未读列表的键。如果下面确有未读列表，请勾选左侧的复选框并填写其模板。</translation>
    </message>
    <message>
        <source>%1 keys</source>
        <translation>%1 个键</translation>
    </message>
    <message>
        <source>No sampled key matches.</source>
        <translation>抽样的键均不匹配。</translation>
    </message>
    <message>
        <source>Matched: %1.</source>
        <translation>已匹配：%1。</translation>
    </message>
    <message>
        <source>Left alone: %1.</source>
        <translation>不作改动：%1。</translation>
    </message>
    <message>
        <source>Matching a template, but holding something else: %1.</source>
        <translation>匹配模板但内容不符：%1。</translation>
    </message>
    <message>
        <source>Filters are up to %1 long, but the settings make them %2. Under Settings, give the service&apos;s own cap and error rate.</source>
        <translation>过滤器最长为 %1，但按设置应为 %2。请在“设置”中填写业务服务实际使用的计数上限和误判率。</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>可选</translation>
    </message>
    <message>
        <source>Its name</source>
        <translation>变量名</translation>
    </message>
    <message>
        <source>No password</source>
        <translation>无密码</translation>
    </message>
    <message>
        <source>Keyring</source>
        <translation>密钥环</translation>
    </message>
    <message>
        <source>Ask each time</source>
        <translation>每次询问</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境变量</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>Variable</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>Password from</source>
        <translation>密码来源</translation>
    </message>
    <message>
        <source>A password is never written to the fleet file.</source>
        <translation>密码绝不会写入实例组文件。</translation>
    </message>
    <message>
        <source>one of that name is not set in the console&apos;s environment</source>
        <translation>控制台的环境中未设置该变量</translation>
    </message>
    <message>
        <source>Such as push-prod</source>
        <translation>例如 push-prod</translation>
    </message>
    <message>
        <source>Read-only: look and preview, but never write</source>
        <translation>只读：可查看和预览，但绝不写入</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Colour</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Blue</source>
        <translation>蓝色</translation>
    </message>
    <message>
        <source>Teal</source>
        <translation>青色</translation>
    </message>
    <message>
        <source>Green</source>
        <translation>绿色</translation>
    </message>
    <message>
        <source>Amber</source>
        <translation>琥珀色</translation>
    </message>
    <message>
        <source>Red</source>
        <translation>红色</translation>
    </message>
    <message>
        <source>Violet</source>
        <translation>紫色</translation>
    </message>
    <message>
        <source>As in its file</source>
        <translation>沿用文件中的颜色</translation>
    </message>
    <message>
        <source>Detect</source>
        <translation>自动检测</translation>
    </message>
    <message>
        <source>One server</source>
        <translation>单机</translation>
    </message>
    <message>
        <source>Sharded by the client</source>
        <translation>客户端分片</translation>
    </message>
    <message>
        <source>The user</source>
        <translation>用户名</translation>
    </message>
    <message>
        <source>The whole key</source>
        <translation>完整键名</translation>
    </message>
    <message>
        <source>Jedis 2.9 or older</source>
        <translation>Jedis 2.9 及更早</translation>
    </message>
    <message>
        <source>Jedis 2.10 or newer</source>
        <translation>Jedis 2.10 及更新</translation>
    </message>
    <message>
        <source>Jedis with MD5</source>
        <translation>Jedis（MD5）</translation>
    </message>
    <message>
        <source>CRC-32 modulo shards</source>
        <translation>CRC-32 按分片数取模</translation>
    </message>
    <message>
        <source>User modulo shards</source>
        <translation>用户名按分片数取模</translation>
    </message>
    <message>
        <source>Ketama (twemproxy)</source>
        <translation>Ketama（twemproxy）</translation>
    </message>
    <message>
        <source>Unknown: ask all</source>
        <translation>未知：查询全部</translation>
    </message>
    <message>
        <source>All equal</source>
        <translation>全部相同</translation>
    </message>
    <message>
        <source>Optional if they watch only one</source>
        <translation>只监控一个时可不填</translation>
    </message>
    <message>
        <source>Use TLS for every address</source>
        <translation>所有地址均使用 TLS</translation>
    </message>
    <message>
        <source>The system&apos;s</source>
        <translation>系统默认</translation>
    </message>
    <message>
        <source>Each address&apos;s host</source>
        <translation>各地址的主机名</translation>
    </message>
    <message>
        <source>In the certificate&apos;s file</source>
        <translation>在证书文件中</translation>
    </message>
    <message>
        <source>user@host, or an alias</source>
        <translation>user@host 或别名</translation>
    </message>
    <message>
        <source>Your own</source>
        <translation>当前用户的配置</translation>
    </message>
    <message>
        <source>Shards are picked by</source>
        <translation>分片依据</translation>
    </message>
    <message>
        <source>Ring</source>
        <translation>哈希环</translation>
    </message>
    <message>
        <source>Shard names</source>
        <translation>分片名称</translation>
    </message>
    <message>
        <source>Shard weights</source>
        <translation>分片权重</translation>
    </message>
    <message>
        <source>If the service has them: one for each address, between commas. A test of the connection finds the ring.</source>
        <translation>如果业务服务设置了它们：每个地址一项，用英文逗号分隔。测试连接可识别哈希环。</translation>
    </message>
    <message>
        <source>Primary&apos;s name</source>
        <translation>主节点名称</translation>
    </message>
    <message>
        <source>The sentinels&apos; own login</source>
        <translation>哨兵自己的登录信息</translation>
    </message>
    <message>
        <source>Topology</source>
        <translation>拓扑</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Timeout</source>
        <translation>超时</translation>
    </message>
    <message>
        <source>Wait for a failover</source>
        <translation>故障转移等待时间</translation>
    </message>
    <message>
        <source>TLS</source>
        <translation>TLS</translation>
    </message>
    <message>
        <source>Certificate authority</source>
        <translation>CA 证书</translation>
    </message>
    <message>
        <source>Name to verify</source>
        <translation>要验证的名称</translation>
    </message>
    <message>
        <source>Client certificate</source>
        <translation>客户端证书</translation>
    </message>
    <message>
        <source>Its key</source>
        <translation>私钥</translation>
    </message>
    <message>
        <source>the certificate and its name are always verified</source>
        <translation>始终验证证书及其名称</translation>
    </message>
    <message>
        <source>SSH tunnel</source>
        <translation>SSH 隧道</translation>
    </message>
    <message>
        <source>Through</source>
        <translation>跳板机</translation>
    </message>
    <message>
        <source>Config file</source>
        <translation>配置文件</translation>
    </message>
    <message>
        <source>runs your ssh, with its agent and known hosts</source>
        <translation>运行本机的 ssh，沿用其 agent 和已知主机</translation>
    </message>
    <message>
        <source>type whole numbers from 1 up, such as 2, 1, 1</source>
        <translation>请输入不小于 1 的整数，如 2, 1, 1</translation>
    </message>
    <message>
        <source>tick it, or clear the TLS fields; as it is, nothing would be encrypted</source>
        <translation>请勾选此项，或清空 TLS 各字段；否则连接不会加密</translation>
    </message>
    <message>
        <source>Log in to %1</source>
        <translation>登录 %1</translation>
    </message>
    <message>
        <source>Log in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>Password for the %1</source>
        <translation>%1的密码</translation>
    </message>
    <message>
        <source>Password of %1, for the %2</source>
        <translation>用户 %1 登录%2的密码</translation>
    </message>
    <message>
        <source>Trying…</source>
        <translation>正在尝试…</translation>
    </message>
    <message>
        <source>From its newest id</source>
        <translation>从最新的 ID 算起</translation>
    </message>
    <message>
        <source>From its first id</source>
        <translation>从第一个 ID 算起</translation>
    </message>
    <message>
        <source>Not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>From the error rate</source>
        <translation>由误判率得出</translation>
    </message>
    <message>
        <source>Scheme, until the servers hold a default</source>
        <translation>方案（服务器上没有默认方案时）</translation>
    </message>
    <message>
        <source>Lists</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>Retention</source>
        <translation>保留期</translation>
    </message>
    <message>
        <source>A list&apos;s lifetime runs</source>
        <translation>列表的有效期</translation>
    </message>
    <message>
        <source>Cap</source>
        <translation>计数上限</translation>
    </message>
    <message>
        <source>At 100 the badge stops at 99+.</source>
        <translation>设为 100 时，角标最多显示 99+。</translation>
    </message>
    <message>
        <source>The service&apos;s pool idles for</source>
        <translation>业务服务连接池的空闲时限</translation>
    </message>
    <message>
        <source>Such as 5h. Health checks it.</source>
        <translation>例如 5h。“健康”页会检查此项。</translation>
    </message>
    <message>
        <source>left as they are, they follow the servers</source>
        <translation>未改动的项以服务器为准</translation>
    </message>
    <message>
        <source>Hash</source>
        <translation>哈希算法</translation>
    </message>
    <message>
        <source>Error rate</source>
        <translation>误判率</translation>
    </message>
    <message>
        <source>Bits</source>
        <translation>位数</translation>
    </message>
    <message>
        <source>Hashes</source>
        <translation>哈希个数</translation>
    </message>
    <message>
        <source>jedis-murmur reads a Java service&apos;s</source>
        <translation>jedis-murmur 可读取 Java 服务的过滤器</translation>
    </message>
    <message>
        <source>give a number such as 0.0001</source>
        <translation>请输入数字，如 0.0001</translation>
    </message>
    <message>
        <source>A new filter has %1 bits, in %2, and each id sets %3 of them.</source>
        <translation>新过滤器有 %1 位，占 %2，每个 ID 置其中 %3 位。</translation>
    </message>
    <message>
        <source>give a whole number from %1 to %2</source>
        <translation>请输入 %1 到 %2 之间的整数</translation>
    </message>
    <message>
        <source>Fleet</source>
        <translation>实例组</translation>
    </message>
    <message>
        <source>All instances</source>
        <translation>所有实例</translation>
    </message>
    <message>
        <source>Its lists</source>
        <translation>查看列表</translation>
    </message>
    <message>
        <source>Memory limit…</source>
        <translation>内存上限…</translation>
    </message>
    <message>
        <source>Clean up…</source>
        <translation>清理…</translation>
    </message>
    <message>
        <source>Instances</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Settings and writers</source>
        <translation>设置与写入方</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Add a shard…</source>
        <translation>添加分片…</translation>
    </message>
    <message>
        <source>Preview what shrinking this instance&apos;s biggest lists would free.</source>
        <translation>预览缩小此实例上最大的列表能释放多少内存。</translation>
    </message>
    <message>
        <source>Finding the fleet&apos;s instances…</source>
        <translation>正在查找实例组的实例…</translation>
    </message>
    <message>
        <source>Open an instance to see who fills it.</source>
        <translation>打开实例可查看是谁占用了内存。</translation>
    </message>
    <message>
        <source>Also affected: %1.</source>
        <translation>同样受影响：%1。</translation>
    </message>
    <message>
        <source>up %1</source>
        <translation>已运行 %1</translation>
    </message>
    <message>
        <source>%1 down</source>
        <translation>%1 个宕机</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>without %1</source>
        <translation>不含 %1</translation>
    </message>
    <message>
        <source>Instances up</source>
        <translation>在线实例</translation>
    </message>
    <message>
        <source>Memory used</source>
        <translation>已用内存</translation>
    </message>
    <message>
        <source>Fullest instance</source>
        <translation>最满的实例</translation>
    </message>
    <message>
        <source>Time to full</source>
        <translation>距写满</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>键</translation>
    </message>
    <message>
        <source>Operations</source>
        <translation>操作数</translation>
    </message>
    <message>
        <source>Clients</source>
        <translation>客户端</translation>
    </message>
    <message>
        <source>%1 not up</source>
        <translation>%1 个不在线</translation>
    </message>
    <message>
        <source>%1 refusing writes</source>
        <translation>%1 个拒绝写入</translation>
    </message>
    <message>
        <source>%1 connecting</source>
        <translation>%1 个连接中</translation>
    </message>
    <message>
        <source>with %1</source>
        <translation>含 %1</translation>
    </message>
    <message>
        <source>all answering</source>
        <translation>均有响应</translation>
    </message>
    <message>
        <source>connected</source>
        <translation>已连接</translation>
    </message>
    <message>
        <source>no memory limit</source>
        <translation>无内存上限</translation>
    </message>
    <message>
        <source>no limit on %1</source>
        <translation>%1无上限</translation>
    </message>
    <message>
        <source>Full</source>
        <translation>已满</translation>
    </message>
    <message>
        <source>at its limit now</source>
        <translation>现已达到上限</translation>
    </message>
    <message>
        <source>Steady</source>
        <translation>平稳</translation>
    </message>
    <message>
        <source>memory is not growing</source>
        <translation>内存未增长</translation>
    </message>
    <message>
        <source>too little history yet</source>
        <translation>历史数据尚不足</translation>
    </message>
    <message>
        <source>%1 evicted since start</source>
        <translation>启动以来淘汰 %1 个</translation>
    </message>
    <message>
        <source>none evicted</source>
        <translation>无淘汰</translation>
    </message>
    <message>
        <source>a second</source>
        <translation>每秒</translation>
    </message>
    <message>
        <source>Details of the instance</source>
        <translation>实例详情</translation>
    </message>
    <message>
        <source>Biggest users</source>
        <translation>占用最多的用户</translation>
    </message>
    <message>
        <source>Asking the server…</source>
        <translation>正在查询服务器…</translation>
    </message>
    <message>
        <source>Slow log</source>
        <translation>慢日志</translation>
    </message>
    <message>
        <source>This server does not show its slow log</source>
        <translation>此服务器不提供慢日志</translation>
    </message>
    <message>
        <source>The slow log could not be read</source>
        <translation>无法读取慢日志</translation>
    </message>
    <message>
        <source>When</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Took</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Client</source>
        <translation>客户端</translation>
    </message>
    <message>
        <source>The slow log is empty</source>
        <translation>慢日志为空</translation>
    </message>
    <message>
        <source>No command has taken longer than slowlog-log-slower-than.</source>
        <translation>没有命令的耗时超过 slowlog-log-slower-than。</translation>
    </message>
    <message>
        <source>This server does not show its settings</source>
        <translation>此服务器不提供其设置</translation>
    </message>
    <message>
        <source>The settings could not be read</source>
        <translation>无法读取设置</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置项</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Filter the settings</source>
        <translation>筛选设置</translation>
    </message>
    <message>
        <source>This server does not show its INFO</source>
        <translation>此服务器不提供 INFO</translation>
    </message>
    <message>
        <source>INFO could not be read</source>
        <translation>无法读取 INFO</translation>
    </message>
    <message>
        <source>Section</source>
        <translation>分区</translation>
    </message>
    <message>
        <source>Field</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>Search sections, fields and values</source>
        <translation>搜索分区、字段和值</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Connections</source>
        <translation>连接数</translation>
    </message>
    <message>
        <source>Idle under %1</source>
        <translation>空闲不足 %1</translation>
    </message>
    <message>
        <source>Idle longer</source>
        <translation>空闲更久</translation>
    </message>
    <message>
        <source>Longest idle</source>
        <translation>最长空闲</translation>
    </message>
    <message>
        <source>This server does not show its clients</source>
        <translation>此服务器不提供客户端信息</translation>
    </message>
    <message>
        <source>The clients could not be read</source>
        <translation>无法读取客户端信息</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>在线</translation>
    </message>
    <message>
        <source>Loading</source>
        <translation>加载中</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>被拒绝</translation>
    </message>
    <message>
        <source>Refusing writes</source>
        <translation>拒绝写入</translation>
    </message>
    <message>
        <source>Not answering</source>
        <translation>无响应</translation>
    </message>
    <message>
        <source>Down</source>
        <translation>宕机</translation>
    </message>
    <message>
        <source>Primary</source>
        <translation>主节点</translation>
    </message>
    <message>
        <source>Replica</source>
        <translation>从节点</translation>
    </message>
    <message>
        <source>Replica of %1</source>
        <translation>%1 的从节点</translation>
    </message>
    <message>
        <source>%1, counter store</source>
        <translation>%1，计数存储</translation>
    </message>
    <message>
        <source>%1 Memory, keys, operations and evictions need INFO.</source>
        <translation>%1内存、键数、操作数和淘汰数需要 INFO。</translation>
    </message>
    <message>
        <source>%1 It will answer once its data is loaded.</source>
        <translation>%1数据加载完成后即会响应。</translation>
    </message>
    <message>
        <source>%1 Check the fleet&apos;s user, password and certificates.</source>
        <translation>%1请检查实例组的用户名、密码和证书。</translation>
    </message>
    <message>
        <source>%1 No message is counted until that is put right.</source>
        <translation>%1问题解决之前，消息不会被计数。</translation>
    </message>
    <message>
        <source>%1 Look for a slow command, swapping or a network fault.</source>
        <translation>%1请排查慢命令、内存交换或网络故障。</translation>
    </message>
    <message>
        <source>%1 Check that the server runs and that the address is right.</source>
        <translation>%1请检查服务器是否在运行、地址是否正确。</translation>
    </message>
    <message>
        <source>INFO is denied</source>
        <translation>INFO 被禁止</translation>
    </message>
    <message>
        <source>refusing writes</source>
        <translation>拒绝写入</translation>
    </message>
    <message>
        <source>fullest</source>
        <translation>最满</translation>
    </message>
    <message>
        <source>The instance&apos;s biggest users</source>
        <translation>此实例上占用最多的用户</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Share of this instance&apos;s lists</source>
        <translation>占此实例列表的比例</translation>
    </message>
    <message>
        <source>Ranking users…</source>
        <translation>正在为用户排名…</translation>
    </message>
    <message>
        <source>The users could not be ranked</source>
        <translation>无法为用户排名</translation>
    </message>
    <message>
        <source>No lists were found on this instance</source>
        <translation>此实例上未找到列表</translation>
    </message>
    <message>
        <source>512mb, 2gb, or 0 for none</source>
        <translation>512mb、2gb，0 表示无上限</translation>
    </message>
    <message>
        <source>For the fleet&apos;s job log</source>
        <translation>记入实例组的任务日志</translation>
    </message>
    <message>
        <source>Set it anyway, and lose those badges</source>
        <translation>仍然设置，并接受这些角标丢失</translation>
    </message>
    <message>
        <source>Set the limit</source>
        <translation>设置上限</translation>
    </message>
    <message>
        <source>Eviction policy</source>
        <translation>淘汰策略</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>The fleet is read-only.</source>
        <translation>实例组为只读。</translation>
    </message>
    <message>
        <source>Publish the settings of %1?</source>
        <translation>发布 %1 的设置？</translation>
    </message>
    <message>
        <source>Publish</source>
        <translation>发布</translation>
    </message>
    <message>
        <source>Holding the settings against the servers…</source>
        <translation>正在与服务器核对设置…</translation>
    </message>
    <message>
        <source>The preview failed</source>
        <translation>预览失败</translation>
    </message>
    <message>
        <source>Every shard gets a small record of these settings and of its own place. Any operator can then open the fleet by its addresses alone, and a change under other settings is refused. No list changes.</source>
        <translation>每个分片都会存入一小条发布记录，包含这些设置及该分片的位置。此后任何运维人员只凭地址即可打开实例组，而按其他设置所做的更改会被拒绝。列表不会改变。</translation>
    </message>
    <message>
        <source>No setting changes. Every shard gets the record again.</source>
        <translation>设置没有变化。发布记录会重新写入每个分片。</translation>
    </message>
    <message>
        <source>This fleet is read-only, so it cannot be published from here.</source>
        <translation>此实例组为只读，无法从这里发布。</translation>
    </message>
    <message>
        <source>From</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>The fleet&apos;s settings</source>
        <translation>实例组的设置</translation>
    </message>
    <message>
        <source>fleet file</source>
        <translation>实例组文件</translation>
    </message>
    <message>
        <source>published</source>
        <translation>已发布</translation>
    </message>
    <message>
        <source>writers</source>
        <translation>写入方</translation>
    </message>
    <message>
        <source>default</source>
        <translation>默认值</translation>
    </message>
    <message>
        <source>The fleet&apos;s writers</source>
        <translation>实例组的写入方</translation>
    </message>
    <message>
        <source>Writers</source>
        <translation>写入方</translation>
    </message>
    <message>
        <source>Publish…</source>
        <translation>发布…</translation>
    </message>
    <message>
        <source>Put these settings on the servers, for every operator and writer to go by.</source>
        <translation>将这些设置存到服务器上，供所有运维人员和写入方遵循。</translation>
    </message>
    <message>
        <source>the same</source>
        <translation>相同</translation>
    </message>
    <message>
        <source>other %1</source>
        <translation>%1 不同</translation>
    </message>
    <message>
        <source>Its settings</source>
        <translation>其设置</translation>
    </message>
    <message>
        <source>published %1</source>
        <translation>发布于 %1</translation>
    </message>
    <message>
        <source>not published</source>
        <translation>未发布</translation>
    </message>
    <message>
        <source>%1 live</source>
        <translation>%1 个在线</translation>
    </message>
    <message>
        <source>No writer has announced itself</source>
        <translation>没有写入方登记</translation>
    </message>
    <message>
        <source>A service that uses the library appears here from its first write. One with code of its own does not.</source>
        <translation>使用本库的业务服务从首次写入起就会显示在这里；使用自有代码的则不会。</translation>
    </message>
    <message>
        <source>No server says who writes</source>
        <translation>没有服务器提供写入方信息</translation>
    </message>
    <message>
        <source>Counters on %1</source>
        <translation>%1 上的计数器</translation>
    </message>
    <message>
        <source>Ids on %1</source>
        <translation>%1 上的 ID</translation>
    </message>
    <message>
        <source>Memory over time</source>
        <translation>内存趋势</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>5 min</source>
        <translation>5 分钟</translation>
    </message>
    <message>
        <source>1 h</source>
        <translation>1 小时</translation>
    </message>
    <message>
        <source>6 h</source>
        <translation>6 小时</translation>
    </message>
    <message>
        <source>24 h</source>
        <translation>24 小时</translation>
    </message>
    <message>
        <source>7 d</source>
        <translation>7 天</translation>
    </message>
    <message>
        <source>30 d</source>
        <translation>30 天</translation>
    </message>
    <message>
        <source>Time shown</source>
        <translation>时间范围</translation>
    </message>
    <message>
        <source>Evictions</source>
        <translation>淘汰</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Stale: %1</source>
        <translation>数据已过时：%1</translation>
    </message>
    <message>
        <source>maxmemory %1</source>
        <translation>maxmemory %1</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>drag to zoom</source>
        <translation>拖动可放大</translation>
    </message>
    <message>
        <source>Nothing was measured in this time</source>
        <translation>这段时间内没有测量数据</translation>
    </message>
    <message>
        <source>Waiting for the first answers…</source>
        <translation>正在等待首次响应…</translation>
    </message>
    <message>
        <source>Not known, because INFO is denied</source>
        <translation>未知，因为 INFO 被禁止</translation>
    </message>
    <message>
        <source>Evicted</source>
        <translation>已淘汰</translation>
    </message>
    <message>
        <source>keys a second, all instances</source>
        <translation>每秒键数，所有实例</translation>
    </message>
    <message>
        <source>keys a second</source>
        <translation>每秒键数</translation>
    </message>
    <message>
        <source>Ping</source>
        <translation>Ping</translation>
    </message>
    <message>
        <source>the slowest instance&apos;s ping</source>
        <translation>最慢实例的 ping 耗时</translation>
    </message>
    <message>
        <source>of a ping</source>
        <translation>ping 耗时</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>commands a second, all instances</source>
        <translation>每秒命令数，所有实例</translation>
    </message>
    <message>
        <source>commands a second</source>
        <translation>每秒命令数</translation>
    </message>
    <message>
        <source>%1 restarted</source>
        <translation>%1 已重启</translation>
    </message>
    <message>
        <source>Job %1: %2</source>
        <translation>任务 %1：%2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Cleared</source>
        <translation>已解除</translation>
    </message>
    <message>
        <source>Cleanup started</source>
        <translation>清理开始</translation>
    </message>
    <message>
        <source>Cleanup ended</source>
        <translation>清理结束</translation>
    </message>
    <message>
        <source>Recent events</source>
        <translation>最近事件</translation>
    </message>
    <message>
        <source>from this console and from unreadctl watch</source>
        <translation>来自本控制台和 unreadctl watch</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Alert</source>
        <translation>告警</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Nothing has happened yet</source>
        <translation>暂无事件</translation>
    </message>
    <message>
        <source>Alerts and the cleanup rule&apos;s jobs are listed here, and kept for 31 days.</source>
        <translation>告警和清理规则的任务会列在这里，保留 31 天。</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>found</source>
        <translation>有问题</translation>
    </message>
    <message>
        <source>not sure</source>
        <translation>不确定</translation>
    </message>
    <message>
        <source>n/a</source>
        <translation>不适用</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>检查项</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>at %1; lists as of %2</source>
        <translation>检查于 %1；列表截至 %2</translation>
    </message>
    <message>
        <source>at %1</source>
        <translation>检查于 %1</translation>
    </message>
    <message>
        <source>Migrate to %1…</source>
        <translation>迁移到 %1…</translation>
    </message>
    <message>
        <source>Repair…</source>
        <translation>修复…</translation>
    </message>
    <message>
        <source>%1…</source>
        <translation>%1…</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Critical</source>
        <translation>严重</translation>
    </message>
    <message>
        <source>Show lists</source>
        <translation>查看列表</translation>
    </message>
    <message>
        <source>Open instance</source>
        <translation>打开实例</translation>
    </message>
    <message>
        <source>Move the fleet</source>
        <translation>搬迁实例组</translation>
    </message>
    <message>
        <source>%1. A preview comes first.</source>
        <translation>%1。执行前会先预览。</translation>
    </message>
    <message>
        <source>Publish again…</source>
        <translation>重新发布…</translation>
    </message>
    <message>
        <source>Memory by type</source>
        <translation>各类型的内存</translation>
    </message>
    <message>
        <source>Memory by scheme</source>
        <translation>各方案的内存</translation>
    </message>
    <message>
        <source>Scheme</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Reading the history…</source>
        <translation>正在读取历史记录…</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>The history could not be read</source>
        <translation>无法读取历史记录</translation>
    </message>
    <message>
        <source>The totals of every census are kept, whether it is taken here or by unreadctl.</source>
        <translation>每次普查的汇总都会保存，无论是在这里还是用 unreadctl 进行的。</translation>
    </message>
    <message>
        <source>Take a census</source>
        <translation>进行普查</translation>
    </message>
    <message>
        <source>%1 censuses since %2</source>
        <translation>自 %2 以来普查 %1 次</translation>
    </message>
    <message>
        <source>, %1 from a sample</source>
        <translation>，其中 %1 次为抽样</translation>
    </message>
    <message>
        <source>cleanup rule off</source>
        <translation>清理规则已关闭</translation>
    </message>
    <message>
        <source>cleans up by itself at %1</source>
        <translation>在 %1 时自动清理</translation>
    </message>
    <message>
        <source> and at </source>
        <translation> 或 </translation>
    </message>
    <message>
        <source>Health</source>
        <translation>健康</translation>
    </message>
    <message>
        <source>Alerts and cleanup…</source>
        <translation>告警与清理…</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Activity</source>
        <translation>动态</translation>
    </message>
    <message>
        <source>Growth</source>
        <translation>增长</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>重新检查</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>报告…</translation>
    </message>
    <message>
        <source>%1 critical</source>
        <translation>%1 项严重</translation>
    </message>
    <message>
        <source>1 warning</source>
        <translation>1 项警告</translation>
    </message>
    <message>
        <source>%1 warnings</source>
        <translation>%1 项警告</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>Recovered</source>
        <translation>已恢复</translation>
    </message>
    <message>
        <source>alert since %1</source>
        <translation>自 %1 起告警</translation>
    </message>
    <message>
        <source>All is well</source>
        <translation>一切正常</translation>
    </message>
    <message>
        <source>No alert stands, and the checks found nothing.</source>
        <translation>当前没有告警，检查也未发现问题。</translation>
    </message>
    <message>
        <source>Checking the servers and their lists…</source>
        <translation>正在检查服务器及其列表…</translation>
    </message>
    <message>
        <source>No alert stands.</source>
        <translation>当前没有告警。</translation>
    </message>
    <message>
        <source>Report on %1</source>
        <translation>%1 的报告</translation>
    </message>
    <message>
        <source>now</source>
        <translation>现在</translation>
    </message>
    <message>
        <source>Write…</source>
        <translation>生成…</translation>
    </message>
    <message>
        <source>One HTML page to attach to an incident: memory, every operator&apos;s jobs, alerts, findings and the biggest users.</source>
        <translation>生成一个可附在故障单中的 HTML 页面：内存、所有运维人员的任务、告警、诊断项和占用最多的用户。</translation>
    </message>
    <message>
        <source>From this long ago</source>
        <translation>起点（多久以前）</translation>
    </message>
    <message>
        <source>Until this long ago</source>
        <translation>终点（多久以前）</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Write a report</source>
        <translation>生成报告</translation>
    </message>
    <message>
        <source>Looking at the fleet…</source>
        <translation>正在查看实例组…</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
    <message>
        <source>Alerts and cleanup for %1</source>
        <translation>%1 的告警与清理</translation>
    </message>
    <message>
        <source>unreadctl watch follows these too.</source>
        <translation>unreadctl watch 也遵循这些规则。</translation>
    </message>
    <message>
        <source>Thresholds</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>Outages and timeouts raise an alert whatever these say.</source>
        <translation>无论如何设置，宕机和超时都会触发告警。</translation>
    </message>
    <message>
        <source>Memory: warn at</source>
        <translation>内存：警告</translation>
    </message>
    <message>
        <source>Memory: critical at</source>
        <translation>内存：严重</translation>
    </message>
    <message>
        <source>Time to full: warn at</source>
        <translation>距写满：警告</translation>
    </message>
    <message>
        <source>Time to full: critical at</source>
        <translation>距写满：严重</translation>
    </message>
    <message>
        <source>Evictions a minute</source>
        <translation>每分钟淘汰数</translation>
    </message>
    <message>
        <source>Latency, of the %1 timeout</source>
        <translation>延迟占超时（%1）的比例</translation>
    </message>
    <message>
        <source>Raise when it has lasted</source>
        <translation>持续多久后触发</translation>
    </message>
    <message>
        <source>Clear when gone for</source>
        <translation>消失多久后解除</translation>
    </message>
    <message>
        <source>Who is told</source>
        <translation>通知方式</translation>
    </message>
    <message>
        <source>Desktop notifications</source>
        <translation>桌面通知</translation>
    </message>
    <message>
        <source>Webhook, which gets each event</source>
        <translation>Webhook（接收每个事件）</translation>
    </message>
    <message>
        <source>Send a test</source>
        <translation>发送测试</translation>
    </message>
    <message>
        <source>By its URL</source>
        <translation>按 URL 识别</translation>
    </message>
    <message>
        <source>DingTalk</source>
        <translation>钉钉</translation>
    </message>
    <message>
        <source>Feishu</source>
        <translation>飞书</translation>
    </message>
    <message>
        <source>WeCom</source>
        <translation>企业微信</translation>
    </message>
    <message>
        <source>Signing secret</source>
        <translation>签名密钥</translation>
    </message>
    <message>
        <source>For a DingTalk or Feishu bot that wants its messages signed.</source>
        <translation>用于要求消息加签的钉钉或飞书机器人。</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>平台</translation>
    </message>
    <message>
        <source>Cleanup rule</source>
        <translation>清理规则</translation>
    </message>
    <message>
        <source>It cannot run here, because the fleet is read-only.</source>
        <translation>实例组为只读，此规则无法在这里运行。</translation>
    </message>
    <message>
        <source>A journalled job that forgets ids and keeps every badge.</source>
        <translation>记入本地日志的任务，丢弃 ID，所有角标不变。</translation>
    </message>
    <message>
        <source>Clean up without asking</source>
        <translation>自动清理，不再询问</translation>
    </message>
    <message>
        <source>When memory reaches</source>
        <translation>内存达到</translation>
    </message>
    <message>
        <source>never</source>
        <translation>永不</translation>
    </message>
    <message>
        <source>And daily at</source>
        <translation>以及每天定时</translation>
    </message>
    <message>
        <source>never, or 03:30</source>
        <translation>不启用，或 03:30</translation>
    </message>
    <message>
        <source>Bring instances under</source>
        <translation>将实例降至低于</translation>
    </message>
    <message>
        <source>At most once in</source>
        <translation>最短间隔</translation>
    </message>
    <message>
        <source>Only these types</source>
        <translation>仅限类型</translation>
    </message>
    <message>
        <source>all</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Only lists idle for</source>
        <translation>列表至少空闲</translation>
    </message>
    <message>
        <source>any time, or 3d</source>
        <translation>不限，或 3d</translation>
    </message>
    <message>
        <source>Also repair missing lifetimes and stuck badges</source>
        <translation>同时修复缺失的有效期和卡住的角标</translation>
    </message>
    <message>
        <source>Type the webhook&apos;s URL first.</source>
        <translation>请先输入 Webhook 的 URL。</translation>
    </message>
    <message>
        <source>The webhook took the test event.</source>
        <translation>Webhook 已接收测试事件。</translation>
    </message>
    <message>
        <source>Sending…</source>
        <translation>正在发送…</translation>
    </message>
    <message>
        <source>Undo…</source>
        <translation>撤销…</translation>
    </message>
    <message>
        <source>Run again…</source>
        <translation>再次运行…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Import its file…</source>
        <translation>导入其文件…</translation>
    </message>
    <message>
        <source>The selected job</source>
        <translation>所选任务</translation>
    </message>
    <message>
        <source>Write a file with which a colleague can undo this job.</source>
        <translation>导出一个文件，同事可用它撤销此任务。</translation>
    </message>
    <message>
        <source>Not in the journal</source>
        <translation>不在本地日志中</translation>
    </message>
    <message>
        <source>Job %1</source>
        <translation>任务 %1</translation>
    </message>
    <message>
        <source>started %1 by %2</source>
        <translation>由 %2 于 %1 启动</translation>
    </message>
    <message>
        <source>Reason: %1</source>
        <translation>原因：%1</translation>
    </message>
    <message>
        <source>Paused by %1.</source>
        <translation>已被 %1 暂停。</translation>
    </message>
    <message>
        <source>What it changed is saved in their journal. To undo it, ask them to export it.</source>
        <translation>它所更改的内容保存在对方的本地日志中。要撤销，请让对方导出此任务。</translation>
    </message>
    <message>
        <source>Retry…</source>
        <translation>重试…</translation>
    </message>
    <message>
        <source>Resume…</source>
        <translation>继续…</translation>
    </message>
    <message>
        <source>It has been undone, but for any lists that the undo names as skipped.</source>
        <translation>已撤销，但撤销任务列为已跳过的列表除外。</translation>
    </message>
    <message>
        <source>It is still running.</source>
        <translation>任务仍在运行。</translation>
    </message>
    <message>
        <source>It ran without a journal.</source>
        <translation>该任务运行时未使用本地日志。</translation>
    </message>
    <message>
        <source>Export job %1?</source>
        <translation>导出任务 %1？</translation>
    </message>
    <message>
        <source>A colleague who imports the file can undo the job from their own computer.</source>
        <translation>同事导入该文件后，即可在自己的电脑上撤销此任务。</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Export a job</source>
        <translation>导出任务</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>正在写入 %1…</translation>
    </message>
    <message>
        <source>This tries again what the job failed to do on %1. So far: %2.</source>
        <translation>将在 %1 上重试该任务失败的部分。目前进度：%2。</translation>
    </message>
    <message>
        <source>This goes on with the job on %1, where it stopped. So far: %2.</source>
        <translation>将在 %1 上从中断处继续该任务。目前进度：%2。</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>New fleet</source>
        <translation>新实例组</translation>
    </message>
    <message>
        <source>, and %1 more</source>
        <translation>，另有 %1 个</translation>
    </message>
    <message>
        <source>What job %1 changed.</source>
        <translation>任务 %1 所更改的内容。</translation>
    </message>
    <message>
        <source>To put back</source>
        <translation>要恢复的内容</translation>
    </message>
    <message>
        <source>Forget ids that cannot be moved</source>
        <translation>丢弃无法迁移的 ID</translation>
    </message>
    <message>
        <source>Migrate to</source>
        <translation>迁移到</translation>
    </message>
    <message>
        <source>Share of maxmemory to get under</source>
        <translation>目标水位（占 maxmemory 的比例）</translation>
    </message>
    <message>
        <source>%</source>
        <translation>%</translation>
    </message>
    <message>
        <source>Repair</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Of maxmemory. Big, idle lists forget their ids first.</source>
        <translation>占 maxmemory 的比例。大而空闲的列表先丢弃 ID。</translation>
    </message>
    <message>
        <source>Sets missing lifetimes, and drops filters whose counter is gone.</source>
        <translation>补设缺失的有效期，并删除已没有计数器的过滤器。</translation>
    </message>
    <message>
        <source>choose a mark to get under, a repair, or some of the lists</source>
        <translation>请选择目标水位、修复或部分列表</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>%1: %2 · %3</source>
        <translation>%1：%2 · %3</translation>
    </message>
    <message>
        <source>Not started: %1 · %2</source>
        <translation>未启动：%1 · %2</translation>
    </message>
    <message>
        <source>No job is running</source>
        <translation>没有正在运行的任务</translation>
    </message>
    <message>
        <source>%1 (and %2 more)</source>
        <translation>%1（另有 %2 个）</translation>
    </message>
    <message>
        <source>Cancel job…</source>
        <translation>取消任务…</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>This ends the job that %1 is running on %2, for good. What it has done so far stays, and they can undo it.</source>
        <translation>这将永久结束 %1 正在 %2 上运行的任务。已完成的更改会保留，对方可以撤销。</translation>
    </message>
    <message>
        <source>Let it run</source>
        <translation>让它继续运行</translation>
    </message>
    <message>
        <source>Cancel job</source>
        <translation>取消任务</translation>
    </message>
    <message>
        <source>#</source>
        <translation>#</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>By</source>
        <translation>操作人</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Interrupted</source>
        <translation>已中断</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Incomplete</source>
        <translation>部分完成</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>Undone</source>
        <translation>已撤销</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>%1 applied</source>
        <translation>已应用 %1</translation>
    </message>
    <message>
        <source>%1 changed</source>
        <translation>已更改 %1</translation>
    </message>
    <message>
        <source>%1 skipped</source>
        <translation>跳过 %1 个</translation>
    </message>
    <message>
        <source>%1 failed</source>
        <translation>失败 %1 个</translation>
    </message>
    <message>
        <source>%1 freed</source>
        <translation>释放 %1</translation>
    </message>
    <message>
        <source>%1 added</source>
        <translation>增加 %1</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
    <message>
        <source>Checked %1</source>
        <translation>已检查 %1</translation>
    </message>
    <message>
        <source>Replayed %1</source>
        <translation>已回放 %1</translation>
    </message>
    <message>
        <source>Scanned %1 keys</source>
        <translation>已扫描 %1 个键</translation>
    </message>
    <message>
        <source>%1 lists</source>
        <translation>%1 个列表</translation>
    </message>
    <message>
        <source>%1 a second</source>
        <translation>每秒 %1</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>剩余 %1</translation>
    </message>
    <message>
        <source>Past jobs</source>
        <translation>以往的任务</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>This fleet is read-only, so jobs can only be previewed</source>
        <translation>此实例组为只读，任务只能预览</translation>
    </message>
    <message>
        <source>Bulk changes: previewed first, paced by latency, journalled for undo</source>
        <translation>批量更改：先预览，按延迟控速，记入本地日志以便撤销</translation>
    </message>
    <message>
        <source>Import…</source>
        <translation>导入…</translation>
    </message>
    <message>
        <source>Take a job that a colleague has exported into this journal, so that you can undo it.</source>
        <translation>将同事导出的任务导入本地日志，以便撤销它。</translation>
    </message>
    <message>
        <source>Import a job</source>
        <translation>导入任务</translation>
    </message>
    <message>
        <source>Exported jobs (*.unread-job);;All files (*)</source>
        <translation>导出的任务 (*.unread-job);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Reading the journal…</source>
        <translation>正在读取本地日志…</translation>
    </message>
    <message>
        <source>New job</source>
        <translation>新建任务</translation>
    </message>
    <message>
        <source>Importing %1…</source>
        <translation>正在导入 %1…</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>It is job %1 in this journal.</source>
        <translation>它在本地日志中是任务 %1。</translation>
    </message>
    <message>
        <source>Go without the journal…</source>
        <translation>不用本地日志执行…</translation>
    </message>
    <message>
        <source>Not started: %1. %2</source>
        <translation>未启动：%1。%2</translation>
    </message>
    <message>
        <source>the journal holds %1 of at most %2</source>
        <translation>本地日志已用 %1，上限 %2</translation>
    </message>
    <message>
        <source>The journal cannot be read</source>
        <translation>无法读取本地日志</translation>
    </message>
    <message>
        <source>This journal has no job of this fleet</source>
        <translation>本地日志中没有此实例组的任务</translation>
    </message>
    <message>
        <source>No earlier jobs</source>
        <translation>没有更早的任务</translation>
    </message>
    <message>
        <source>A job appears here when it ends.</source>
        <translation>任务结束后会显示在这里。</translation>
    </message>
    <message>
        <source>No job has run on this fleet</source>
        <translation>此实例组上尚未运行过任务</translation>
    </message>
    <message>
        <source>Clean up a full instance, or move users to a smaller scheme, without a badge changing. Other operators&apos; jobs appear here too.</source>
        <translation>清理写满的实例，或将用户迁移到更省内存的方案，角标都不会改变。其他运维人员的任务也会显示在这里。</translation>
    </message>
    <message>
        <source>Preview a cleanup</source>
        <translation>预览清理</translation>
    </message>
    <message>
        <source>Optional, for the journal</source>
        <translation>可选，记入本地日志</translation>
    </message>
    <message>
        <source>Keep a journal, for undo</source>
        <translation>保存本地日志以便撤销</translation>
    </message>
    <message>
        <source>Log it in the journal</source>
        <translation>记入本地日志</translation>
    </message>
    <message>
        <source>Read-only</source>
        <translation>只读</translation>
    </message>
    <message>
        <source>Kept</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Lost</source>
        <translation>丢失</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Confirmation</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>Previewing…</source>
        <translation>正在预览…</translation>
    </message>
    <message>
        <source>Nothing is changed.</source>
        <translation>不会做任何更改。</translation>
    </message>
    <message>
        <source>Nothing to preview yet</source>
        <translation>暂无可预览的内容</translation>
    </message>
    <message>
        <source>The preview has to scan the servers</source>
        <translation>预览需要扫描服务器</translation>
    </message>
    <message>
        <source>Scan and preview</source>
        <translation>扫描并预览</translation>
    </message>
    <message>
        <source>The preview was stopped</source>
        <translation>预览已停止</translation>
    </message>
    <message>
        <source>Nothing was changed.</source>
        <translation>未做任何更改。</translation>
    </message>
    <message>
        <source>Preview again</source>
        <translation>重新预览</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>%1 is read-only: this can be previewed, but not applied.</source>
        <translation>%1 为只读：可以预览，但不能执行。</translation>
    </message>
    <message>
        <source>Nothing changes on %1 until you have seen a preview and confirmed it.</source>
        <translation>在查看预览并确认之前，%1 上不会有任何更改。</translation>
    </message>
    <message>
        <source>%1 has no room for this, so it cannot start.</source>
        <translation>%1 空间不足，无法启动。</translation>
    </message>
    <message>
        <source>Not every instance could be counted.</source>
        <translation>未能统计所有实例。</translation>
    </message>
    <message>
        <source>This changes no list on %1 now, but at most the scheme that new lists take.</source>
        <translation>这不会立即更改 %1 上的任何列表，最多只改变新列表所用的方案。</translation>
    </message>
    <message>
        <source>There is nothing to change on %1.</source>
        <translation>%1 上没有需要更改的内容。</translation>
    </message>
    <message>
        <source>This replays %1 into %2.</source>
        <translation>将向 %2 回放 %1。</translation>
    </message>
    <message>
        <source>This changes about %1 on %2.</source>
        <translation>将更改 %2 上的约 %1。</translation>
    </message>
    <message>
        <source>This changes %1 on %2.</source>
        <translation>将更改 %2 上的 %1。</translation>
    </message>
    <message>
        <source>It can be undone from the Jobs page, for whatever has not changed since.</source>
        <translation>可在“任务”页撤销，但仅限此后未再变化的内容。</translation>
    </message>
    <message>
        <source>Without a journal it cannot be undone, or resumed.</source>
        <translation>不使用本地日志，任务将无法撤销，中断后也无法继续。</translation>
    </message>
    <message>
        <source>Go without the journal</source>
        <translation>不用本地日志执行</translation>
    </message>
    <message>
        <source>Nothing was changed. %1</source>
        <translation>未做任何更改。%1</translation>
    </message>
    <message>
        <source>A CSV file</source>
        <translation>CSV 文件</translation>
    </message>
    <message>
        <source>CSV files (*.csv *.tsv *.txt);;All files (*)</source>
        <translation>CSV 文件 (*.csv *.tsv *.txt);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Message log</source>
        <translation>消息日志</translation>
    </message>
    <message>
        <source>choose the log to replay</source>
        <translation>请选择要回放的消息日志</translation>
    </message>
    <message>
        <source>all of them sound</source>
        <translation>全部有效</translation>
    </message>
    <message>
        <source>a repeat counts once</source>
        <translation>重复的只计一次</translation>
    </message>
    <message>
        <source>The rows are applied in their order, as the service would have applied them. Which messages are new shows only then.</source>
        <translation>各行按顺序应用，与业务服务的处理方式相同。哪些是新消息，要到那时才能知道。</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>无上限</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>之后</translation>
    </message>
    <message>
        <source>Of limit, after</source>
        <translation>之后占上限</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>未计入</translation>
    </message>
    <message>
        <source>Memory of each instance</source>
        <translation>各实例的内存</translation>
    </message>
    <message>
        <source>Failed and skipped lists</source>
        <translation>失败和跳过的列表</translation>
    </message>
    <message>
        <source>of %2; %1 failed</source>
        <translation>共 %2 个；%1 个失败</translation>
    </message>
    <message>
        <source>of %2; %1 wait</source>
        <translation>共 %2 个；%1 个需等待</translation>
    </message>
    <message>
        <source>changed, of %1 matched</source>
        <translation>已更改，共匹配 %1 个</translation>
    </message>
    <message>
        <source>to change, of %1 matched</source>
        <translation>待更改，共匹配 %1 个</translation>
    </message>
    <message>
        <source>Members</source>
        <translation>成员</translation>
    </message>
    <message>
        <source>applied, of %1</source>
        <translation>已应用，共 %1 行</translation>
    </message>
    <message>
        <source>repeats, or too old</source>
        <translation>重复或过旧</translation>
    </message>
    <message>
        <source>freed</source>
        <translation>释放</translation>
    </message>
    <message>
        <source>added</source>
        <translation>增加</translation>
    </message>
    <message>
        <source>no change</source>
        <translation>无变化</translation>
    </message>
    <message>
        <source>%1, estimated</source>
        <translation>%1（估算）</translation>
    </message>
    <message>
        <source>nothing to journal</source>
        <translation>无需写本地日志</translation>
    </message>
    <message>
        <source>journal of %1</source>
        <translation>本地日志 %1</translation>
    </message>
    <message>
        <source>journal of about %1</source>
        <translation>本地日志约 %1</translation>
    </message>
    <message>
        <source>&lt; 1 s</source>
        <translation>&lt; 1 秒</translation>
    </message>
    <message>
        <source>≈ %1</source>
        <translation>≈ %1</translation>
    </message>
    <message>
        <source>other traffic included</source>
        <translation>含其他流量的影响</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>估算</translation>
    </message>
    <message>
        <source>the first %1</source>
        <translation>前 %1 个</translation>
    </message>
    <message>
        <source>Memory by instance</source>
        <translation>各实例内存</translation>
    </message>
    <message>
        <source>Failed and skipped</source>
        <translation>失败与跳过</translation>
    </message>
    <message>
        <source>Ends the job for good. What it has done so far stays.</source>
        <translation>永久结束该任务。已完成的更改会保留。</translation>
    </message>
    <message>
        <source>Stopping after the batch in hand…</source>
        <translation>处理完当前批次后停止…</translation>
    </message>
    <message>
        <source>All users</source>
        <translation>所有用户</translation>
    </message>
    <message>
        <source>Named users</source>
        <translation>指定用户</translation>
    </message>
    <message>
        <source>Users in a file</source>
        <translation>文件中的用户</translation>
    </message>
    <message>
        <source>Names, between commas</source>
        <translation>用户名，用英文逗号分隔</translation>
    </message>
    <message>
        <source>One user a line, or a CSV</source>
        <translation>每行一个用户，或 CSV</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Lists whose count or set is at least this, such as 500.</source>
        <translation>计数或集合大小不低于此值的列表，如 500。</translation>
    </message>
    <message>
        <source>Filters with at least this share of their bits set, such as 60.</source>
        <translation>已置位比例不低于此值的过滤器，如 60。</translation>
    </message>
    <message>
        <source>Lists that have had no new id for this long, such as 3d or 12h.</source>
        <translation>这么长时间内没有新 ID 的列表，如 3d 或 12h。</translation>
    </message>
    <message>
        <source>Users&apos; names</source>
        <translation>用户名</translation>
    </message>
    <message>
        <source>File of users</source>
        <translation>用户文件</translation>
    </message>
    <message>
        <source>Users</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Types</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Stored as</source>
        <translation>存储方案</translation>
    </message>
    <message>
        <source>Min. ids</source>
        <translation>最少 ID 数</translation>
    </message>
    <message>
        <source>Min. fill, %</source>
        <translation>最低填充率（%）</translation>
    </message>
    <message>
        <source>Idle for</source>
        <translation>空闲时长</translation>
    </message>
    <message>
        <source>the least size must be a whole number of ids, such as 500</source>
        <translation>最少 ID 数必须是整数，如 500</translation>
    </message>
    <message>
        <source>the least fill must be a percentage from 1 to 100, such as 60%</source>
        <translation>最低填充率必须是 1 到 100 之间的百分比，如 60%</translation>
    </message>
    <message>
        <source>name at least one user</source>
        <translation>请至少指定一个用户</translation>
    </message>
    <message>
        <source>the file of users is being read</source>
        <translation>正在读取用户文件</translation>
    </message>
    <message>
        <source>choose a file that names at least one user</source>
        <translation>请选择至少包含一个用户的文件</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>重叠情况</translation>
    </message>
    <message>
        <source>New key</source>
        <translation>新键</translation>
    </message>
    <message>
        <source>Name of a new key</source>
        <translation>新键的名称</translation>
    </message>
    <message>
        <source>Store</source>
        <translation>存储</translation>
    </message>
    <message>
        <source>Export the members</source>
        <translation>导出成员</translation>
    </message>
    <message>
        <source>No result yet</source>
        <translation>暂无结果</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>分值</translation>
    </message>
    <message>
        <source>Working it out…</source>
        <translation>正在计算…</translation>
    </message>
    <message>
        <source>Big sets are read gently, a page at a time.</source>
        <translation>大集合会分页读取，以减轻服务器负担。</translation>
    </message>
    <message>
        <source>It was stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>There is no result</source>
        <translation>没有结果</translation>
    </message>
    <message>
        <source>1 member</source>
        <translation>1 个成员</translation>
    </message>
    <message>
        <source>%1 members</source>
        <translation>%1 个成员</translation>
    </message>
    <message>
        <source>The result is shaded. Not to scale.</source>
        <translation>阴影部分为结果。未按比例绘制。</translation>
    </message>
    <message>
        <source>computed by the server</source>
        <translation>由服务器计算</translation>
    </message>
    <message>
        <source>computed by the console</source>
        <translation>由控制台计算</translation>
    </message>
    <message>
        <source>The result is empty</source>
        <translation>结果为空</translation>
    </message>
    <message>
        <source>A key that does not exist counts as an empty set.</source>
        <translation>不存在的键视为空集合。</translation>
    </message>
    <message>
        <source>Exported to %1</source>
        <translation>已导出到 %1</translation>
    </message>
    <message>
        <source>Union</source>
        <translation>并集</translation>
    </message>
    <message>
        <source>Intersection</source>
        <translation>交集</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差集</translation>
    </message>
    <message>
        <source>Operation</source>
        <translation>运算</translation>
    </message>
    <message>
        <source>Combine</source>
        <translation>集合运算</translation>
    </message>
    <message>
        <source>Keys, one a line</source>
        <translation>键，每行一个</translation>
    </message>
    <message>
        <source>A difference is the first key less all the others.</source>
        <translation>差集是第一个键减去其余所有键。</translation>
    </message>
    <message>
        <source>Name sets or sorted sets here, or select them under Browse.</source>
        <translation>在此填写集合或有序集合的键名，或在“浏览”中选择。</translation>
    </message>
    <message>
        <source>It was so already.</source>
        <translation>原本就是如此，无需更改。</translation>
    </message>
    <message>
        <source>It failed. %1</source>
        <translation>操作失败。%1</translation>
    </message>
    <message>
        <source>Done. %1</source>
        <translation>已完成。%1</translation>
    </message>
    <message>
        <source>Done: %1.</source>
        <translation>已完成：%1。</translation>
    </message>
    <message>
        <source>Replace it…</source>
        <translation>替换…</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>Expires</source>
        <translation>过期</translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation>匹配模式</translation>
    </message>
    <message>
        <source>A name, or a pattern such as follows:*</source>
        <translation>键名，或 follows:* 这样的匹配模式</translation>
    </message>
    <message>
        <source>Keys that match</source>
        <translation>匹配的键</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Select two or more sets.</source>
        <translation>请选择两个或更多集合。</translation>
    </message>
    <message>
        <source>Search the fleet for keys</source>
        <translation>在实例组中搜索键</translation>
    </message>
    <message>
        <source>* stands for any text, ? for one character, and \xNN for a byte. A pattern scans every instance, gently.</source>
        <translation>* 代表任意文本，? 代表一个字符，\xNN 代表一个字节。使用匹配模式会限速扫描每个实例。</translation>
    </message>
    <message>
        <source>List any keys</source>
        <translation>列出任意键</translation>
    </message>
    <message>
        <source>Search again</source>
        <translation>重新搜索</translation>
    </message>
    <message>
        <source>The search did not reach every instance</source>
        <translation>搜索未覆盖所有实例</translation>
    </message>
    <message>
        <source>The search was stopped</source>
        <translation>搜索已停止</translation>
    </message>
    <message>
        <source>It had found nothing so far.</source>
        <translation>停止前未找到任何键。</translation>
    </message>
    <message>
        <source>Keys may be missing. %1</source>
        <translation>结果可能不全。%1</translation>
    </message>
    <message>
        <source>More keys match than these %1. Narrow the pattern.</source>
        <translation>匹配的键不止这 %1 个。请缩小匹配范围。</translation>
    </message>
    <message>
        <source>The search was stopped, so more keys may match.</source>
        <translation>搜索已停止，可能还有其他匹配的键。</translation>
    </message>
    <message>
        <source>This list may be out of date. %1</source>
        <translation>这些结果可能已过时。%1</translation>
    </message>
    <message>
        <source>1 key</source>
        <translation>1 个键</translation>
    </message>
    <message>
        <source>%1 so far…</source>
        <translation>已找到 %1…</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>No key matches</source>
        <translation>没有匹配的键</translation>
    </message>
    <message>
        <source>A pattern must match the whole name: try *text*.</source>
        <translation>匹配模式必须匹配完整键名：可试试 *text*。</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>At</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Does not exist</source>
        <translation>不存在</translation>
    </message>
    <message>
        <source>Set of %1</source>
        <translation>集合，%1 个成员</translation>
    </message>
    <message>
        <source>Sorted set of %1</source>
        <translation>有序集合，%1 个成员</translation>
    </message>
    <message>
        <source>String of %1</source>
        <translation>字符串，%1</translation>
    </message>
    <message>
        <source>List of %1</source>
        <translation>List，%1 个元素</translation>
    </message>
    <message>
        <source>Hash of %1</source>
        <translation>哈希，%1 个字段</translation>
    </message>
    <message>
        <source>Stream of %1</source>
        <translation>Stream，%1 个条目</translation>
    </message>
    <message>
        <source>Open user</source>
        <translation>打开用户</translation>
    </message>
    <message>
        <source>Filter members</source>
        <translation>筛选成员</translation>
    </message>
    <message>
        <source>Lowest</source>
        <translation>最低</translation>
    </message>
    <message>
        <source>Highest</source>
        <translation>最高</translation>
    </message>
    <message>
        <source>Which scores come first</source>
        <translation>分值排序方式</translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation>上一页</translation>
    </message>
    <message>
        <source>Next page</source>
        <translation>下一页</translation>
    </message>
    <message>
        <source>The selected key</source>
        <translation>所选的键</translation>
    </message>
    <message>
        <source>The start of the value</source>
        <translation>值的开头部分</translation>
    </message>
    <message>
        <source>No key is selected</source>
        <translation>未选择键</translation>
    </message>
    <message>
        <source>Select one to see and edit what it holds.</source>
        <translation>选择一个键即可查看和编辑其内容。</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>The key cannot be read</source>
        <translation>无法读取该键</translation>
    </message>
    <message>
        <source>expires in %1</source>
        <translation>%1后过期</translation>
    </message>
    <message>
        <source>never expires</source>
        <translation>永不过期</translation>
    </message>
    <message>
        <source>This is unread data of user %1.</source>
        <translation>这是用户 %1 的未读数据。</translation>
    </message>
    <message>
        <source>Page %1 · %2</source>
        <translation>第 %1 页 · %2</translation>
    </message>
    <message>
        <source>The key does not exist</source>
        <translation>该键不存在</translation>
    </message>
    <message>
        <source>That is an empty set. Adding a member makes it.</source>
        <translation>相当于空集合。添加成员即可创建。</translation>
    </message>
    <message>
        <source>No more members</source>
        <translation>没有更多成员</translation>
    </message>
    <message>
        <source>No member has that in it</source>
        <translation>没有成员包含该内容</translation>
    </message>
    <message>
        <source>This is only a part of it.</source>
        <translation>这只是其中一部分。</translation>
    </message>
    <message>
        <source>There is nothing to preview</source>
        <translation>没有可预览的内容</translation>
    </message>
    <message>
        <source>Sets and sorted sets beside the unread data</source>
        <translation>未读数据之外的集合与有序集合</translation>
    </message>
    <message>
        <source>Browse</source>
        <translation>浏览</translation>
    </message>
    <message>
        <source>Questions</source>
        <translation>关系查询</translation>
    </message>
    <message>
        <source>Member</source>
        <translation>成员</translation>
    </message>
    <message>
        <source>Is it a member?</source>
        <translation>是否为成员？</translation>
    </message>
    <message>
        <source>Set score</source>
        <translation>设置分值</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Remove %1…</source>
        <translation>移除 %1 个…</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Yes, %1 is a member, with the score %2.</source>
        <translation>是，%1 是成员，分值为 %2。</translation>
    </message>
    <message>
        <source>Yes, %1 is a member.</source>
        <translation>是，%1 是成员。</translation>
    </message>
    <message>
        <source>No, %1 is not a member.</source>
        <translation>否，%1 不是成员。</translation>
    </message>
    <message>
        <source>How the keys overlap</source>
        <translation>各键的重叠情况</translation>
    </message>
    <message>
        <source>%1 (missing)</source>
        <translation>%1（不存在）</translation>
    </message>
    <message>
        <source>Only in %1: %2</source>
        <translation>仅在 %1 中：%2</translation>
    </message>
    <message>
        <source> and </source>
        <translation> 和 </translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Whom do two users both follow?</source>
        <translation>两个用户共同关注了谁？</translation>
    </message>
    <message>
        <source>Who follows a user back?</source>
        <translation>谁与某个用户互相关注？</translation>
    </message>
    <message>
        <source>Who are a user&apos;s second-degree contacts?</source>
        <translation>某个用户的二度人脉有谁？</translation>
    </message>
    <message>
        <source>Other user</source>
        <translation>另一个用户</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>The key of those whom a user follows</source>
        <translation>存放用户所关注的人的键</translation>
    </message>
    <message>
        <source>In the demo, users 100000001 to 100000060 follow each other.</source>
        <translation>在演示中，用户 100000001 到 100000060 之间有关注关系。</translation>
    </message>
    <message>
        <source>Pick a question and name a user.</source>
        <translation>请选择问题并指定用户。</translation>
    </message>
    <message>
        <source>Those who follow %1 back</source>
        <translation>与 %1 互相关注的人</translation>
    </message>
    <message>
        <source>Second-degree contacts of %1</source>
        <translation>%1 的二度人脉</translation>
    </message>
    <message>
        <source>Shared contacts</source>
        <translation>共同联系人</translation>
    </message>
    <message>
        <source>Followed by both %1 and %2</source>
        <translation>%1 和 %2 共同关注的人</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>搬迁</translation>
    </message>
    <message>
        <source>New fleet&apos;s file…</source>
        <translation>新实例组文件…</translation>
    </message>
    <message>
        <source>The new fleet</source>
        <translation>新实例组</translation>
    </message>
    <message>
        <source>Fleet files (*.toml)</source>
        <translation>实例组文件 (*.toml)</translation>
    </message>
    <message>
        <source>This move cannot be opened</source>
        <translation>无法打开此次搬迁</translation>
    </message>
    <message>
        <source>Opening the new fleet…</source>
        <translation>正在打开新实例组…</translation>
    </message>
    <message>
        <source>The new fleet needs a password</source>
        <translation>新实例组需要密码</translation>
    </message>
    <message>
        <source>Enter it…</source>
        <translation>输入密码…</translation>
    </message>
    <message>
        <source>It is the fleet to move to.</source>
        <translation>这是搬迁的目标实例组。</translation>
    </message>
    <message>
        <source>to %1 · %2</source>
        <translation>搬往 %1 · %2</translation>
    </message>
    <message>
        <source>no limit</source>
        <translation>无上限</translation>
    </message>
    <message>
        <source>Used</source>
        <translation>已用</translation>
    </message>
    <message>
        <source>Of maxmemory</source>
        <translation>占 maxmemory</translation>
    </message>
    <message>
        <source>not following</source>
        <translation>未跟随</translation>
    </message>
    <message>
        <source>still %1</source>
        <translation>仍为 %1</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Missed writes</source>
        <translation>漏写次数</translation>
    </message>
    <message>
        <source>The writers</source>
        <translation>写入方</translation>
    </message>
    <message>
        <source>Lists that differ</source>
        <translation>不一致的列表</translation>
    </message>
    <message>
        <source>Old fleet</source>
        <translation>旧实例组</translation>
    </message>
    <message>
        <source>its servers use %1</source>
        <translation>其服务器已用 %1</translation>
    </message>
    <message>
        <source>%1 of %2 following</source>
        <translation>%1 / %2 已跟随</translation>
    </message>
    <message>
        <source>Asking the servers where the move stands…</source>
        <translation>正在向服务器查询搬迁进度…</translation>
    </message>
    <message>
        <source>Writers read from the new fleet. The old one stays whole.</source>
        <translation>写入方从新实例组读取。旧实例组保持完整。</translation>
    </message>
    <message>
        <source>Writers leave the old fleet for good. Its keys stay until dropped.</source>
        <translation>写入方永久停用旧实例组。旧键在删除前一直保留。</translation>
    </message>
    <message>
        <source>Copy…</source>
        <translation>复制…</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比对</translation>
    </message>
    <message>
        <source>Switch…</source>
        <translation>切换…</translation>
    </message>
    <message>
        <source>Go back…</source>
        <translation>回退…</translation>
    </message>
    <message>
        <source>Finish…</source>
        <translation>完成…</translation>
    </message>
    <message>
        <source>Drop keys…</source>
        <translation>删除旧键…</translation>
    </message>
    <message>
        <source>The new fleet does not say where the move stands. %1</source>
        <translation>新实例组未提供搬迁进度。%1</translation>
    </message>
    <message>
        <source>Idle. Writers use only the old fleet.</source>
        <translation>未开始（idle）。写入方只使用旧实例组。</translation>
    </message>
    <message>
        <source>Copying. Writers write to both fleets, and read badges from the old one.</source>
        <translation>复制中（copying）。写入方双写两个实例组，从旧实例组读取角标。</translation>
    </message>
    <message>
        <source>Switched. Writers write to both fleets, and read badges from the new one.</source>
        <translation>已切换（switched）。写入方双写两个实例组，从新实例组读取角标。</translation>
    </message>
    <message>
        <source>Finished. Writers use only the new fleet.</source>
        <translation>已完成（finished）。写入方只使用新实例组。</translation>
    </message>
    <message>
        <source>Open the new fleet</source>
        <translation>打开新实例组</translation>
    </message>
    <message>
        <source>%1 of %2 lists</source>
        <translation>%1 / %2 个列表</translation>
    </message>
    <message>
        <source>%1 of %2 lists differ</source>
        <translation>%2 个列表中有 %1 个不一致</translation>
    </message>
    <message>
        <source>later</source>
        <translation>稍后</translation>
    </message>
    <message>
        <source>next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>running</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Switch to the new fleet?</source>
        <translation>切换到新实例组？</translation>
    </message>
    <message>
        <source>Switch</source>
        <translation>切换</translation>
    </message>
    <message>
        <source>Go back one phase?</source>
        <translation>回退一个阶段？</translation>
    </message>
    <message>
        <source>Go back</source>
        <translation>回退</translation>
    </message>
    <message>
        <source>Finish the move?</source>
        <translation>完成搬迁？</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Do it anyway, though badges may be wrong</source>
        <translation>仍然执行，即使角标可能有误</translation>
    </message>
    <message>
        <source>From %1 to %2</source>
        <translation>从 %1 到 %2</translation>
    </message>
    <message>
        <source>Waiting for the writers to follow…</source>
        <translation>正在等待写入方跟随…</translation>
    </message>
    <message>
        <source>All the same</source>
        <translation>全部相同</translation>
    </message>
    <message>
        <source>Skewed: some never read</source>
        <translation>不均：部分用户从不读</translation>
    </message>
    <message>
        <source>Their sizes</source>
        <translation>列表大小</translation>
    </message>
    <message>
        <source>Growth a month</source>
        <translation>月增长率</translation>
    </message>
    <message>
        <source>Ids per list</source>
        <translation>每个列表的 ID 数</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>容量</translation>
    </message>
    <message>
        <source>MiB each</source>
        <translation>每个实例 MiB</translation>
    </message>
    <message>
        <source>Filled to</source>
        <translation>目标使用率</translation>
    </message>
    <message>
        <source>Users are like those that the census saw, however many there are.</source>
        <translation>无论用户有多少，其情况都与普查所见相同。</translation>
    </message>
    <message>
        <source>70% of users have a few ids. For the rest, ids per list is the median.</source>
        <translation>70% 的用户只有少量 ID。对其余用户，每个列表的 ID 数指中位数。</translation>
    </message>
    <message>
        <source>Every user has that many unread ids of every type.</source>
        <translation>每个用户的每种类型都有这么多未读 ID。</translation>
    </message>
    <message>
        <source>As in the last census</source>
        <translation>同上次普查</translation>
    </message>
    <message>
        <source>room for %1</source>
        <translation>可容纳 %1</translation>
    </message>
    <message>
        <source>Memory by months from now</source>
        <translation>未来各月的内存</translation>
    </message>
    <message>
        <source>Chance of a miss by ids in the list</source>
        <translation>漏计概率随列表 ID 数的变化</translation>
    </message>
    <message>
        <source>Memory and instances needed</source>
        <translation>所需内存和实例</translation>
    </message>
    <message>
        <source>Memory as users grow</source>
        <translation>内存随用户增长</translation>
    </message>
    <message>
        <source>Chance of missing a message</source>
        <translation>消息漏计概率</translation>
    </message>
    <message>
        <source>by ids held, and at the cap</source>
        <translation>按已有 ID 数，及达到计数上限时</translation>
    </message>
    <message>
        <source>Use %1. %2</source>
        <translation>建议使用 %1。%2</translation>
    </message>
    <message>
        <source>Use %1, with more instances. %2</source>
        <translation>建议使用 %1，并增加实例。%2</translation>
    </message>
    <message>
        <source>textbook formula</source>
        <translation>理论公式</translation>
    </message>
    <message>
        <source>The filters&apos; bits alone</source>
        <translation>仅过滤器的位数组</translation>
    </message>
    <message>
        <source>%1 · bloom&apos;s bits alone</source>
        <translation>%1 · 仅 bloom 的位数组</translation>
    </message>
    <message>
        <source>for %1 users with %2 lists, counting keys, lifetimes and counters</source>
        <translation>按 %1 个用户、%2 个列表计算，含键、有效期和计数器</translation>
    </message>
    <message>
        <source>by months from now</source>
        <translation>按未来月数</translation>
    </message>
    <message>
        <source>cap</source>
        <translation>计数上限</translation>
    </message>
    <message>
        <source>Planner</source>
        <translation>容量规划</translation>
    </message>
    <message>
        <source>What each scheme would need. Nothing here changes the fleet.</source>
        <translation>各方案所需的资源。这里的操作不会更改实例组。</translation>
    </message>
    <message>
        <source>Go to more shards, other servers or our own keys, under live traffic.</source>
        <translation>不停流量，改用更多分片、其他服务器或本项目自己的键。</translation>
    </message>
    <message>
        <source>Planning…</source>
        <translation>正在规划…</translation>
    </message>
    <message>
        <source>These figures give no plan</source>
        <translation>无法按这些数字做出规划</translation>
    </message>
    <message>
        <source>Progress of the scan</source>
        <translation>扫描进度</translation>
    </message>
    <message>
        <source>The lists could not be read</source>
        <translation>无法读取列表</translation>
    </message>
    <message>
        <source>Sampling the lists…</source>
        <translation>正在抽样列表…</translation>
    </message>
    <message>
        <source>Scanning every list: %1 so far.</source>
        <translation>正在扫描全部列表：已扫描 %1 个。</translation>
    </message>
    <message>
        <source>Until it ends, figures are estimates from a sample.</source>
        <translation>扫描结束前，数字是抽样估算值。</translation>
    </message>
    <message>
        <source>Until it ends, figures are from the last scan.</source>
        <translation>扫描结束前，数字来自上次扫描。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Scan again</source>
        <translation>重新扫描</translation>
    </message>
    <message>
        <source>Figures are estimates from a sample of %1 lists, which may miss the biggest.</source>
        <translation>数字是根据 %1 个列表的样本估算的，可能遗漏最大的列表。</translation>
    </message>
    <message>
        <source>Scan anyway</source>
        <translation>仍然扫描</translation>
    </message>
    <message>
        <source>The scan failed, so these figures are from %1. %2</source>
        <translation>扫描失败，因此这些是 %1 的数字。%2</translation>
    </message>
    <message>
        <source>The lists of %1 are missing from these figures. %2</source>
        <translation>这些数字缺少 %1的列表。%2</translation>
    </message>
    <message>
        <source>Scan every list</source>
        <translation>扫描全部列表</translation>
    </message>
    <message>
        <source>The scan was cancelled after %1 lists. The fleet has more.</source>
        <translation>扫描在 %1 个列表后被取消。实例组中还有更多。</translation>
    </message>
    <message>
        <source>Lists have changed since the scan of %1.</source>
        <translation>自 %1 的扫描以来，列表已有变化。</translation>
    </message>
    <message>
        <source>Trust my settings</source>
        <translation>以我的设置为准</translation>
    </message>
    <message>
        <source>What the servers say of this fleet&apos;s settings has changed since it was opened.</source>
        <translation>打开此实例组以来，服务器上有关其设置的信息已有变化。</translation>
    </message>
    <message>
        <source>Reload settings</source>
        <translation>重新加载设置</translation>
    </message>
    <message>
        <source>Show settings</source>
        <translation>查看设置</translation>
    </message>
    <message>
        <source>Correct the settings…</source>
        <translation>改正设置…</translation>
    </message>
    <message>
        <source>Health has the other mismatches.</source>
        <translation>其他不一致之处见“健康”页。</translation>
    </message>
    <message>
        <source>Is the %1 badge of user %2 right?</source>
        <translation>用户 %2 的 %1 角标是否正确？</translation>
    </message>
    <message>
        <source>Counted</source>
        <translation>已计数</translation>
    </message>
    <message>
        <source>Missing</source>
        <translation>缺少</translation>
    </message>
    <message>
        <source>Extra</source>
        <translation>多余</translation>
    </message>
    <message>
        <source>Record the missing…</source>
        <translation>补记缺少的…</translation>
    </message>
    <message>
        <source>Retract the extra…</source>
        <translation>撤回多余的…</translation>
    </message>
    <message>
        <source>Rebuild the list…</source>
        <translation>重建列表…</translation>
    </message>
    <message>
        <source>Unread, by the database</source>
        <translation>数据库中的未读 ID</translation>
    </message>
    <message>
        <source>One id a line, between commas, or a table with an id column.</source>
        <translation>每行一个 ID、用英文逗号分隔，或含 id 列的表格。</translation>
    </message>
    <message>
        <source>Ids</source>
        <translation>ID 数</translation>
    </message>
    <message>
        <source>Paste the unread ids</source>
        <translation>请粘贴未读 ID</translation>
    </message>
    <message>
        <source>You will see which of them are counted, which are missing, and what else the badge counts.</source>
        <translation>随后可看到哪些已计数、哪些缺少，以及角标还计入了什么。</translation>
    </message>
    <message>
        <source>The database has none</source>
        <translation>数据库中没有未读</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>In the badge</source>
        <translation>角标中的状态</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在比对…</translation>
    </message>
    <message>
        <source>the pasted text</source>
        <translation>粘贴的文本</translation>
    </message>
    <message>
        <source>The ids could not be compared</source>
        <translation>无法比对 ID</translation>
    </message>
    <message>
        <source>unread, and in the badge</source>
        <translation>未读，且已计入角标</translation>
    </message>
    <message>
        <source>unread, but not remembered</source>
        <translation>未读，但未被记住</translation>
    </message>
    <message>
        <source>in the badge, but not unread</source>
        <translation>已计入角标，但并非未读</translation>
    </message>
    <message>
        <source>The table has the first %1 of each kind.</source>
        <translation>表中每类只列出前 %1 个。</translation>
    </message>
    <message>
        <source>For the fleet&apos;s job log, such as the ticket&apos;s number</source>
        <translation>记入实例组的任务日志，如工单号</translation>
    </message>
    <message>
        <source>This changes the %1 list of user %2, on the fleet %3.</source>
        <translation>将更改实例组 %3 上用户 %2 的 %1 列表。</translation>
    </message>
    <message>
        <source>Correct the badge</source>
        <translation>校正角标</translation>
    </message>
    <message>
        <source>Correcting…</source>
        <translation>正在校正…</translation>
    </message>
    <message>
        <source>The filter&apos;s bits</source>
        <translation>过滤器的位</translation>
    </message>
    <message>
        <source>%1 of %2 bits are set</source>
        <translation>%2 位中有 %1 已置位</translation>
    </message>
    <message>
        <source>set</source>
        <translation>已置位</translation>
    </message>
    <message>
        <source>clear</source>
        <translation>未置位</translation>
    </message>
    <message>
        <source>this id, set</source>
        <translation>此 ID，已置位</translation>
    </message>
    <message>
        <source>this id, clear</source>
        <translation>此 ID，未置位</translation>
    </message>
    <message>
        <source>Was this id counted?</source>
        <translation>此 ID 是否已计数？</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Send test…</source>
        <translation>发送测试…</translation>
    </message>
    <message>
        <source>A message&apos;s id</source>
        <translation>消息 ID</translation>
    </message>
    <message>
        <source>This fleet is read-only.</source>
        <translation>此实例组为只读。</translation>
    </message>
    <message>
        <source>Record a message with this id, or with a made-up one.</source>
        <translation>用此 ID 或一个虚构的 ID 记录一条消息。</translation>
    </message>
    <message>
        <source>Send a test message?</source>
        <translation>发送测试消息？</translation>
    </message>
    <message>
        <source>This records the id %1 in the %2 list of user %3, on the fleet %4.</source>
        <translation>将把 ID %1 记入实例组 %4 上用户 %3 的 %2 列表。</translation>
    </message>
    <message>
        <source>Nothing is lost. If the id is new, this user&apos;s unread count rises by one until they read their messages.</source>
        <translation>不会丢失任何内容。如果是新 ID，该用户的未读数会加一，直到其读过消息。</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>%1 of user %2</source>
        <translation>用户 %2 的 %1</translation>
    </message>
    <message>
        <source>%1, with a count of %2</source>
        <translation>%1（计数为 %2）</translation>
    </message>
    <message>
        <source>Counted. The badge for %1 is now %2.</source>
        <translation>已计数。%1 角标现为 %2。</translation>
    </message>
    <message>
        <source>Taken for a repeat. The badge for %1 stays at %2.</source>
        <translation>被视为重复。%1 角标仍为 %2。</translation>
    </message>
    <message>
        <source>Day from</source>
        <translation>当日起点</translation>
    </message>
    <message>
        <source>Forgotten</source>
        <translation>已丢弃</translation>
    </message>
    <message>
        <source>Expires in</source>
        <translation>剩余有效期</translation>
    </message>
    <message>
        <source>Show more</source>
        <translation>显示更多</translation>
    </message>
    <message>
        <source>The set&apos;s members</source>
        <translation>集合的成员</translation>
    </message>
    <message>
        <source>The entry, day by day</source>
        <translation>条目的每日明细</translation>
    </message>
    <message>
        <source>Only fingerprints are kept. The ids cannot be listed from them, but you can ask about one.</source>
        <translation>只保存指纹。无法据此列出 ID，但可以查询单个 ID。</translation>
    </message>
    <message>
        <source>Its contents cannot be read</source>
        <translation>无法读取其内容</translation>
    </message>
    <message>
        <source>Nothing unread</source>
        <translation>没有未读</translation>
    </message>
    <message>
        <source>The next message starts a list.</source>
        <translation>下一条消息会新建列表。</translation>
    </message>
    <message>
        <source>No ids are remembered</source>
        <translation>未记住任何 ID</translation>
    </message>
    <message>
        <source>The count was kept when they were cleared, and goes on from there.</source>
        <translation>清除 ID 时保留了计数，之后在此基础上继续累计。</translation>
    </message>
    <message>
        <source>The filter has just gone</source>
        <translation>该过滤器刚刚消失</translation>
    </message>
    <message>
        <source>Showing %1 of %2</source>
        <translation>显示 %1 个，共 %2 个</translation>
    </message>
    <message>
        <source>Its contents could not be read</source>
        <translation>未能读取其内容</translation>
    </message>
    <message>
        <source>%1 bits, %2 hashes</source>
        <translation>%1 位，%2 个哈希</translation>
    </message>
    <message>
        <source>Fill ratio</source>
        <translation>填充率</translation>
    </message>
    <message>
        <source>designed for %1</source>
        <translation>设计值 %1</translation>
    </message>
    <message>
        <source>Estimated ids</source>
        <translation>估算 ID 数</translation>
    </message>
    <message>
        <source>too many</source>
        <translation>过多</translation>
    </message>
    <message>
        <source>count is %1</source>
        <translation>计数为 %1</translation>
    </message>
    <message>
        <source>Chance of a miss</source>
        <translation>漏计概率</translation>
    </message>
    <message>
        <source>for each new message</source>
        <translation>每条新消息</translation>
    </message>
    <message>
        <source>Unread</source>
        <translation>未读</translation>
    </message>
    <message>
        <source>shown as %1</source>
        <translation>显示为 %1</translation>
    </message>
    <message>
        <source>Ids remembered</source>
        <translation>记住的 ID</translation>
    </message>
    <message>
        <source>in %1</source>
        <translation>占用 %1</translation>
    </message>
    <message>
        <source>of %1</source>
        <translation>共 %1</translation>
    </message>
    <message>
        <source>The counter is gone, so the badge shows nothing while the filter swallows repeats.</source>
        <translation>计数器已丢失，因此角标不显示，而过滤器仍会吞掉重复的消息。</translation>
    </message>
    <message>
        <source>This filter is overfull, and mistakes new messages for repeats. Clearing it keeps the badge.</source>
        <translation>此过滤器过满，会把新消息误判为重复。清除其 ID 不会改变角标。</translation>
    </message>
    <message>
        <source>Clear…</source>
        <translation>清除 ID…</translation>
    </message>
    <message>
        <source>A key of this list never expires.</source>
        <translation>此列表有一个键永不过期。</translation>
    </message>
    <message>
        <source>This filter is overfull, but the badge reads %1 already, so the user sees no difference.</source>
        <translation>此过滤器过满，但角标已显示 %1，用户看不出差别。</translation>
    </message>
    <message>
        <source>Jobs that changed this user</source>
        <translation>更改过此用户的任务</translation>
    </message>
    <message>
        <source>Looking through the journal…</source>
        <translation>正在查找本地日志…</translation>
    </message>
    <message>
        <source>No job in this journal changed this user</source>
        <translation>本地日志中没有更改过此用户的任务</translation>
    </message>
    <message>
        <source>The user&apos;s lists</source>
        <translation>该用户的列表</translation>
    </message>
    <message>
        <source>Explain the badge…</source>
        <translation>核对角标…</translation>
    </message>
    <message>
        <source>Lists or jobs</source>
        <translation>列表或任务</translation>
    </message>
    <message>
        <source>Only the selected list</source>
        <translation>仅所选列表</translation>
    </message>
    <message>
        <source>Jobs that changed them</source>
        <translation>相关任务</translation>
    </message>
    <message>
        <source>Hold the selected list against the ids that the database has as unread.</source>
        <translation>将所选列表与数据库中的未读 ID 进行比对。</translation>
    </message>
    <message>
        <source>Look up a user</source>
        <translation>查询用户</translation>
    </message>
    <message>
        <source>Press Ctrl+K and type a name, or open a list from the table of all lists.</source>
        <translation>按 Ctrl+K 并输入用户名，或从全部列表的表格中打开一个列表。</translation>
    </message>
    <message>
        <source>Show the biggest lists</source>
        <translation>查看最大的列表</translation>
    </message>
    <message>
        <source>full</source>
        <translation>已满</translation>
    </message>
    <message>
        <source>Estimated from a filter that is %1 full.</source>
        <translation>根据填充率为 %1 的过滤器估算。</translation>
    </message>
    <message>
        <source>Badge</source>
        <translation>角标</translation>
    </message>
    <message>
        <source>User %1</source>
        <translation>用户 %1</translation>
    </message>
    <message>
        <source>Reading the user&apos;s lists…</source>
        <translation>正在读取该用户的列表…</translation>
    </message>
    <message>
        <source>Types come from a sample, so a rare one may be missing.</source>
        <translation>类型由抽样得出，可能遗漏罕见的类型。</translation>
    </message>
    <message>
        <source>Nothing is stored for this user</source>
        <translation>此用户没有存储任何数据</translation>
    </message>
    <message>
        <source>No type of message is known yet. Name the types in the fleet&apos;s settings to send one.</source>
        <translation>尚无已知的消息类型。要发送消息，请在实例组的设置中填写类型。</translation>
    </message>
    <message>
        <source>not every shard could be searched</source>
        <translation>未能搜索所有分片</translation>
    </message>
    <message>
        <source>nothing is stored for this name</source>
        <translation>此用户名下没有数据</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1已达 %2</translation>
    </message>
    <message>
        <source>over all types</source>
        <translation>所有类型合计</translation>
    </message>
    <message>
        <source>in all lists</source>
        <translation>所有列表合计</translation>
    </message>
    <message>
        <source>estimated: MEMORY is denied</source>
        <translation>估算值：MEMORY 被禁止</translation>
    </message>
    <message>
        <source>Pinned to %1: this user&apos;s new lists start in that scheme, whatever the fleet&apos;s default.</source>
        <translation>已固定到 %1：无论实例组的默认方案是什么，此用户的新列表都使用该方案。</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>Stale: these lists are from %1. %2</source>
        <translation>数据已过时：这些列表读取于 %1。%2</translation>
    </message>
    <message>
        <source>The user could not be read</source>
        <translation>无法读取该用户</translation>
    </message>
    <message>
        <source>The pin was not removed. %1</source>
        <translation>未能取消固定。%1</translation>
    </message>
    <message>
        <source>Sets</source>
        <translation>集合</translation>
    </message>
    <message>
        <source>Set sizes</source>
        <translation>集合大小</translation>
    </message>
    <message>
        <source>Filters</source>
        <translation>过滤器</translation>
    </message>
    <message>
        <source>Fill ratios of filters</source>
        <translation>过滤器的填充率</translation>
    </message>
    <message>
        <source>Memory by scheme or type</source>
        <translation>各方案或类型的内存</translation>
    </message>
    <message>
        <source>By scheme</source>
        <translation>按方案</translation>
    </message>
    <message>
        <source>By type</source>
        <translation>按类型</translation>
    </message>
    <message>
        <source>Group memory</source>
        <translation>内存分组方式</translation>
    </message>
    <message>
        <source>Filter fill</source>
        <translation>过滤器填充率</translation>
    </message>
    <message>
        <source>sets by their ids, log scale</source>
        <translation>按 ID 数统计集合，对数刻度</translation>
    </message>
    <message>
        <source>filters by their share of set bits</source>
        <translation>按已置位比例统计过滤器</translation>
    </message>
    <message>
        <source>1 id</source>
        <translation>1 个 ID</translation>
    </message>
    <message>
        <source>%1 to %2 ids</source>
        <translation>%1 至 %2 个 ID</translation>
    </message>
    <message>
        <source>%1 ids or more</source>
        <translation>%1 个 ID 及以上</translation>
    </message>
    <message>
        <source>%1 to %2 full</source>
        <translation>填充率 %1 至 %2</translation>
    </message>
    <message>
        <source>design: %1 ids</source>
        <translation>设计值：%1 个 ID</translation>
    </message>
    <message>
        <source>%1 more types</source>
        <translation>另 %1 种类型</translation>
    </message>
    <message>
        <source>other keys</source>
        <translation>其他键</translation>
    </message>
    <message>
        <source>Set size</source>
        <translation>集合大小</translation>
    </message>
    <message>
        <source>Biggest list</source>
        <translation>最大列表</translation>
    </message>
    <message>
        <source>Part of a user&apos;s name</source>
        <translation>用户名的一部分</translation>
    </message>
    <message>
        <source>Any type</source>
        <translation>所有类型</translation>
    </message>
    <message>
        <source>Any scheme</source>
        <translation>所有方案</translation>
    </message>
    <message>
        <source>Any instance</source>
        <translation>所有实例</translation>
    </message>
    <message>
        <source>Clear filters</source>
        <translation>重置筛选</translation>
    </message>
    <message>
        <source>User contains</source>
        <translation>用户名包含</translation>
    </message>
    <message>
        <source>Only %1</source>
        <translation>仅限：%1</translation>
    </message>
    <message>
        <source>Mark read…</source>
        <translation>标为已读…</translation>
    </message>
    <message>
        <source>Migrate</source>
        <translation>迁移</translation>
    </message>
    <message>
        <source>To %1…</source>
        <translation>到 %1…</translation>
    </message>
    <message>
        <source>This fleet cannot keep lists in that scheme.</source>
        <translation>此实例组无法用该方案存储列表。</translation>
    </message>
    <message>
        <source>By list</source>
        <translation>按列表</translation>
    </message>
    <message>
        <source>By user</source>
        <translation>按用户</translation>
    </message>
    <message>
        <source>Select all that match</source>
        <translation>全选匹配项</translation>
    </message>
    <message>
        <source>Save the selected rows, or else all that match, as CSV.</source>
        <translation>将所选行保存为 CSV；未选择时保存所有匹配项。</translation>
    </message>
    <message>
        <source>Sorting…</source>
        <translation>正在排序…</translation>
    </message>
    <message>
        <source>The lists could not be filtered</source>
        <translation>无法筛选列表</translation>
    </message>
    <message>
        <source>No list matches</source>
        <translation>没有匹配的列表</translation>
    </message>
    <message>
        <source>Sorting and filtering…</source>
        <translation>正在排序和筛选…</translation>
    </message>
    <message>
        <source>All %1 that match are selected</source>
        <translation>已选中匹配的全部 %1</translation>
    </message>
    <message>
        <source>All that match are selected: %1, and any not yet seen</source>
        <translation>已选中所有匹配项：%1，以及尚未扫描到的</translation>
    </message>
    <message>
        <source>A selected list is on the wrong shard. To change it, filter by its instance and select all that match.</source>
        <translation>所选列表中有一个位于错误的分片上。要更改它，请按其实例筛选，再全选匹配项。</translation>
    </message>
    <message>
        <source>%1 of %2 selected</source>
        <translation>已选 %1 个，共 %2</translation>
    </message>
    <message>
        <source>%1 of %2, %3</source>
        <translation>%2的 %1，%3</translation>
    </message>
    <message>
        <source>Export lists</source>
        <translation>导出列表</translation>
    </message>
    <message>
        <source>Wrote %1 to %2</source>
        <translation>已将 %1写入 %2</translation>
    </message>
    <message>
        <source>Wrote %1 to %2. The census is not complete, so the fleet has more.</source>
        <translation>已将 %1写入 %2。普查不完整，实例组中还有更多。</translation>
    </message>
    <message>
        <source>%1 unread</source>
        <translation>%1 条未读</translation>
    </message>
    <message>
        <source>damaged</source>
        <translation>已损坏</translation>
    </message>
    <message>
        <source>An estimate, because the server denies MEMORY USAGE.</source>
        <translation>这是估算值，因为服务器禁止 MEMORY USAGE。</translation>
    </message>
    <message>
        <source>It lies on %1, where the ring does not look.</source>
        <translation>它位于 %1，不在哈希环所指的位置。</translation>
    </message>
    <message>
        <source>Memory in lists</source>
        <translation>列表占用内存</translation>
    </message>
    <message>
        <source>Other keys</source>
        <translation>其他键</translation>
    </message>
    <message>
        <source>Overfull filters</source>
        <translation>过满的过滤器</translation>
    </message>
    <message>
        <source>No list could be read</source>
        <translation>未能读取任何列表</translation>
    </message>
    <message>
        <source>No list was found so far</source>
        <translation>目前未找到列表</translation>
    </message>
    <message>
        <source>No unread lists</source>
        <translation>没有未读列表</translation>
    </message>
    <message>
        <source>Lists appear here once a service records messages.</source>
        <translation>业务服务记录消息后，列表就会显示在这里。</translation>
    </message>
    <message>
        <source>± %1, from a sample</source>
        <translation>± %1，抽样估算</translation>
    </message>
    <message>
        <source>%1 damaged</source>
        <translation>%1 个已损坏</translation>
    </message>
    <message>
        <source>%1 a user</source>
        <translation>每用户 %1</translation>
    </message>
    <message>
        <source>every key belongs to a list</source>
        <translation>所有键都属于列表</translation>
    </message>
    <message>
        <source>about %1, never changed</source>
        <translation>约 %1，绝不改动</translation>
    </message>
    <message>
        <source>size unknown: MEMORY is denied</source>
        <translation>大小未知：MEMORY 被禁止</translation>
    </message>
    <message>
        <source>miss over 1 message in 100</source>
        <translation>漏计超过 1% 的消息</translation>
    </message>
    <message>
        <source>Sampled at %1 in %2</source>
        <translation>抽样于 %1，耗时 %2</translation>
    </message>
    <message>
        <source>Scanned at %1 in %2</source>
        <translation>扫描于 %1，耗时 %2</translation>
    </message>
    <message>
        <source>%1 · %2 · %3 · </source>
        <translation>%1 · %2 · %3 · </translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
    <message>
        <source>type a whole number, such as 1,500</source>
        <translation>请输入整数，如 1,500</translation>
    </message>
    <message>
        <source>type a number, such as 2.5</source>
        <translation>请输入数字，如 2.5</translation>
    </message>
    <message>
        <source>there is no file at %1</source>
        <translation>文件 %1 不存在</translation>
    </message>
    <message>
        <source>%1. Lists that it cannot save are not touched; without the journal it runs with no undo</source>
        <translation>%1。无法保存的列表不会被改动；不用本地日志可以运行，但无法撤销</translation>
    </message>
    <message>
        <source>key %1 is a %2 too big to save without stalling its server; without the journal it goes ahead with no undo</source>
        <translation>键 %1（%2）太大，保存它会阻塞服务器；不用本地日志可以继续，但无法撤销</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Find on this page</source>
        <translation>在本页查找</translation>
    </message>
    <message>
        <source>../README.md#manual</source>
        <translation>README.zh-CN.md</translation>
    </message>
    <message>
        <source>Remove %1?</source>
        <translation>移除 %1？</translation>
    </message>
    <message>
        <source>This deletes its fleet file, and its passwords from the keyring. The servers, and the journal of its jobs, stay as they are.</source>
        <translation>这将删除其实例组文件，以及密钥环中的相应密码。服务器和记有其任务的本地日志保持不变。</translation>
    </message>
    <message>
        <source>open</source>
        <translation>已打开</translation>
    </message>
    <message>
        <source>read-only</source>
        <translation>只读</translation>
    </message>
    <message>
        <source>Connect to Another…</source>
        <translation>连接其他实例组…</translation>
    </message>
    <message>
        <source>Edit This Fleet…</source>
        <translation>编辑此实例组…</translation>
    </message>
    <message>
        <source>Save This Fleet…</source>
        <translation>保存此实例组…</translation>
    </message>
    <message>
        <source>Close, and Show All Fleets</source>
        <translation>关闭并显示所有实例组</translation>
    </message>
    <message>
        <source>%1: it can be resumed later, from the Jobs page or the command line.</source>
        <translation>%1：之后可在“任务”页或命令行中继续。</translation>
    </message>
    <message>
        <source>%1: it cannot be resumed.</source>
        <translation>%1：之后无法继续。</translation>
    </message>
    <message>
        <source>A job is still running</source>
        <translation>有一个任务仍在运行</translation>
    </message>
    <message>
        <source>Jobs are still running</source>
        <translation>有多个任务仍在运行</translation>
    </message>
    <message>
        <source>Leaving %1 stops the work after the batch in hand. Lists that have been changed stay so.</source>
        <translation>离开 %1 后，任务会在处理完当前批次时停止。已更改的列表保持更改后的状态。</translation>
    </message>
    <message>
        <source>Stay</source>
        <translation>留下</translation>
    </message>
    <message>
        <source>Stop and leave</source>
        <translation>停止并离开</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>正在停止…</translation>
    </message>
    <message>
        <source>&amp;Replay a Message Log…</source>
        <translation>回放消息日志(&amp;R)…</translation>
    </message>
    <message>
        <source>Opening the fleet…</source>
        <translation>正在打开实例组…</translation>
    </message>
    <message>
        <source>Loading the snapshot into a throw-away server…</source>
        <translation>正在将快照加载到临时服务器…</translation>
    </message>
    <message>
        <source>Starting Redis servers with synthetic users…</source>
        <translation>正在启动带模拟用户的 Redis 服务器…</translation>
    </message>
    <message>
        <source>Asking the servers for the fleet&apos;s settings…</source>
        <translation>正在向服务器查询实例组的设置…</translation>
    </message>
    <message>
        <source>Unread Console</source>
        <translation>Unread Console</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Connect…</source>
        <translation>连接(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;Open Fleet File…</source>
        <translation>打开实例组文件(&amp;O)…</translation>
    </message>
    <message>
        <source>Open a &amp;Snapshot…</source>
        <translation>打开快照(&amp;S)…</translation>
    </message>
    <message>
        <source>Open a Snapshot of &amp;This Fleet…</source>
        <translation>打开此实例组的快照(&amp;T)…</translation>
    </message>
    <message>
        <source>Try the &amp;Demo</source>
        <translation>试用演示(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Write a Report…</source>
        <translation>生成报告(&amp;W)…</translation>
    </message>
    <message>
        <source>C&amp;lose Fleet</source>
        <translation>关闭实例组(&amp;L)</translation>
    </message>
    <message>
        <source>Ctrl+W</source>
        <translation>Ctrl+W</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation>Ctrl+Q</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Ctrl+%1</source>
        <translation>Ctrl+%1</translation>
    </message>
    <message>
        <source>&amp;Find User</source>
        <translation>查找用户(&amp;F)</translation>
    </message>
    <message>
        <source>Ctrl+K</source>
        <translation>Ctrl+K</translation>
    </message>
    <message>
        <source>&amp;Refresh</source>
        <translation>刷新(&amp;R)</translation>
    </message>
    <message>
        <source>F5</source>
        <translation>F5</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>Follow the &amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>浅色(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>深色(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>语言(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>手册(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;About Unread Console</source>
        <translation>关于 Unread Console(&amp;A)</translation>
    </message>
    <message>
        <source>About Unread Console</source>
        <translation>关于 Unread Console</translation>
    </message>
    <message>
        <source>Unread Console %1</source>
        <translation>Unread Console %1</translation>
    </message>
    <message>
        <source>De-duplicated unread counters on Redis.

Built with Qt %1. Qt Charts puts this program under the GNU General Public License, version 3.

The Chinese translation was made by a language model.</source>
        <translation>基于 Redis 的去重未读计数。

使用 Qt %1 构建。因使用 Qt Charts，本程序适用 GNU 通用公共许可证第 3 版。

中文翻译由语言模型完成。</translation>
    </message>
    <message>
        <source>Open RDB files, one for each instance</source>
        <translation>打开 RDB 文件，每个实例一个</translation>
    </message>
    <message>
        <source>Redis snapshots (*.rdb);;All files (*)</source>
        <translation>Redis 快照 (*.rdb);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Open a fleet file</source>
        <translation>打开实例组文件</translation>
    </message>
    <message>
        <source>Fleet files (*.toml);;All files (*)</source>
        <translation>实例组文件 (*.toml);;所有文件 (*)</translation>
    </message>
    <message>
        <source>The system keyring is not available, or does not hold this password.</source>
        <translation>系统密钥环不可用，或其中没有此密码。</translation>
    </message>
    <message>
        <source>This fleet asks for its password each time. It is kept in memory only.</source>
        <translation>此实例组每次都会询问密码。密码只保存在内存中。</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个</translation>
    </message>
    <message>
        <source>%1, through %2</source>
        <translation>%1，经由 %2</translation>
    </message>
    <message>
        <source>Open %1</source>
        <translation>打开 %1</translation>
    </message>
    <message>
        <source>Remove %1</source>
        <translation>移除 %1</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Saved fleets</source>
        <translation>已保存的实例组</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Show the keys</source>
        <translation>查看这些键</translation>
    </message>
    <message>
        <source>Keys that have expired since %1</source>
        <translation>%1 之后过期的键</translation>
    </message>
    <message>
        <source>Find user</source>
        <translation>查找用户</translation>
    </message>
    <message>
        <source>The console sends this fleet no command that writes.</source>
        <translation>控制台不会向此实例组发送任何写命令。</translation>
    </message>
    <message>
        <source>Find user  (Ctrl+K)</source>
        <translation>查找用户（Ctrl+K）</translation>
    </message>
    <message>
        <source>Snapshot of %1</source>
        <translation>%1 的快照</translation>
    </message>
    <message>
        <source>No answer</source>
        <translation>无响应</translation>
    </message>
    <message>
        <source>Stale: last answer %1 ago</source>
        <translation>数据已过时：上次响应在 %1前</translation>
    </message>
    <message>
        <source>● Live, without %1 of %2 instances</source>
        <translation>● 实时，%2 个实例中缺 %1 个</translation>
    </message>
    <message>
        <source>● Live, updated every second</source>
        <translation>● 实时，每秒更新</translation>
    </message>
    <message>
        <source>Connect…</source>
        <translation>连接…</translation>
    </message>
    <message>
        <source>Try the demo</source>
        <translation>试用演示</translation>
    </message>
    <message>
        <source>See what unread counters cost in Redis, and put them right.</source>
        <translation>查看未读计数在 Redis 中的开销，并加以治理。</translation>
    </message>
    <message>
        <source>Your fleet</source>
        <translation>你的实例组</translation>
    </message>
    <message>
        <source>Paste the addresses of a server, shards, a cluster or sentinels. Connecting changes nothing.</source>
        <translation>粘贴单台服务器、分片、集群或哨兵的地址。连接不会做任何更改。</translation>
    </message>
    <message>
        <source>A demo fleet</source>
        <translation>演示实例组</translation>
    </message>
    <message>
        <source>Six Redis servers on this computer, with synthetic users and traffic. They stop when you leave.</source>
        <translation>在本机启动六个 Redis 服务器，带模拟用户和流量。离开时自动停止。</translation>
    </message>
    <message>
        <source>Exact, and grows with every id.</source>
        <translation>精确，随每个 ID 增长。</translation>
    </message>
    <message>
        <source>Exact, with a counter beside the set so that the set can be dropped.</source>
        <translation>精确，集合之外另有计数器，因此集合可以删除。</translation>
    </message>
    <message>
        <source>A filter of fixed size and a counter. It misses messages once it overfills.</source>
        <translation>固定大小的过滤器加一个计数器。过满后会漏计消息。</translation>
    </message>
    <message>
        <source>The smallest: three bytes an id in one key a user. Each id expires alone.</source>
        <translation>最省内存：每个用户一个键，每个 ID 三字节。各 ID 单独过期。</translation>
    </message>
    <message>
        <source>, </source>
        <comment>between clauses</comment>
        <translation>，</translation>
    </message>
    <message>
        <source>Time</source>
        <comment>how long a job takes</comment>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Difference</source>
        <comment>between two copies of a list</comment>
        <translation>差异</translation>
    </message>
    <message>
        <source>Memory limit of %1</source>
        <translation>%1 的内存上限</translation>
    </message>
    <message>
        <source>This instance of %1 uses %2.</source>
        <translation>%1 的这个实例已用 %2。</translation>
    </message>
    <message>
        <source>not in this journal</source>
        <translation>不在本机的本地日志中</translation>
    </message>
    <message>
        <source>Jobs that are not in this journal may have, too. The fleet&apos;s log names no users, so import a job to know. The latest:</source>
        <translation>不在本地日志中的任务也可能改动过。任务日志不记录用户名，导入任务后才能确定。最近的几个：</translation>
    </message>
    <message>
        <source>User</source>
        <comment>the page</comment>
        <translation>用户详情</translation>
    </message>
    <message>
        <source>How far the fullest instance is above the average, in percent.</source>
        <translation>最满的实例比平均值高出多少，以百分比计。</translation>
    </message>
    <message>
        <source>Imbalance</source>
        <translation>不均衡度</translation>
    </message>
    <message>
        <source>as counted</source>
        <translation>按普查结果</translation>
    </message>
    <message>
        <source>Lost to the imbalance</source>
        <translation>因不均衡而闲置</translation>
    </message>
    <message>
        <source>for %1 users with %2 lists; grey is room that the imbalance leaves unused</source>
        <translation>按 %1 个用户、%2 个列表计算；灰色是因不均衡而用不上的空间</translation>
    </message>
    <message>
        <source>fullest instance, by months</source>
        <translation>最满的实例，按月</translation>
    </message>
    <message>
        <source>Read replicas</source>
        <translation>读取副本</translation>
    </message>
    <message>
        <source>Scan a replica instead of each primary that has one. A replica may lag a little.</source>
        <translation>主节点有副本时，改为扫描它的副本。副本可能略有延迟。</translation>
    </message>
    <message>
        <source>New fleet, on %1</source>
        <translation>新实例组，位于 %1</translation>
    </message>
    <message>
        <source>Old fleet, on %1</source>
        <translation>旧实例组，位于 %1</translation>
    </message>
    <message>
        <source>Acknowledge</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>Which copy should the repair keep?</source>
        <translation>修复应保留哪一份？</translation>
    </message>
    <message>
        <source>Higher count</source>
        <translation>较大的计数</translation>
    </message>
    <message>
        <source>The copy to keep</source>
        <translation>要保留的副本</translation>
    </message>
    <message>
        <source>For servers that restarted empty, were flushed or have evicted keys. Such a loss only lowers a count.</source>
        <translation>适用于重启后为空、被清空或淘汰过键的服务器。这类丢失只会让计数变小。</translation>
    </message>
    <message>
        <source>Both fleets may have lost data or missed writes for %1. The other copy is replaced, in a job that can be undone.</source>
        <translation>对于 %1，两个实例组都可能丢失过数据或漏写。另一份会被替换，该任务可以撤销。</translation>
    </message>
    <message>
        <source>no answer</source>
        <translation>无响应</translation>
    </message>
    <message>
        <source>kept</source>
        <translation>完好</translation>
    </message>
    <message>
        <source>evicted</source>
        <translation>已淘汰</translation>
    </message>
    <message>
        <source>flushed</source>
        <translation>已清空</translation>
    </message>
    <message>
        <source>restarted</source>
        <translation>已重启</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>other old fleet</source>
        <translation>旧实例组不符</translation>
    </message>
    <message>
        <source>gives the badges</source>
        <translation>提供角标</translation>
    </message>
    <message>
        <source>written, not read</source>
        <translation>只写不读</translation>
    </message>
    <message>
        <source>Badges may be wrong now. %1</source>
        <translation>角标现在可能有误。%1</translation>
    </message>
    <message>
        <source>The last compare is out of date. %1</source>
        <translation>上次比对已失效。%1</translation>
    </message>
    <message>
        <source>Compares first</source>
        <translation>会先比对</translation>
    </message>
    <message>
        <source>%1 of %2 differ, %3 ago</source>
        <translation>%2 个中 %1 个不同，%3前</translation>
    </message>
    <message>
        <source>Neither fleet is known to be whole for %1, so a repair needs your choice.</source>
        <translation>对于 %1，无法确定哪个实例组是完整的，修复需要你来选择。</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>outdated</source>
        <translation>已失效</translation>
    </message>
    <message>
        <source>blocked</source>
        <translation>受阻</translation>
    </message>
    <message>
        <source>Comparing the fleets, and then waiting for the writers to follow…</source>
        <translation>正在比对两个实例组，随后等待写入方跟随…</translation>
    </message>
    <message>
        <source>Waits for a server</source>
        <translation>等待服务器</translation>
    </message>
    <message>
        <source>Needs a repair</source>
        <translation>需要修复</translation>
    </message>
    <message>
        <source>Waits for a writer</source>
        <translation>等待写入方</translation>
    </message>
    <message>
        <source>in doubt</source>
        <translation>存疑</translation>
    </message>
    <message>
        <source>Erase user %1?</source>
        <translation>抹除用户 %1？</translation>
    </message>
    <message>
        <source>Looking for what is kept of them…</source>
        <translation>正在查找为该用户保存的内容…</translation>
    </message>
    <message>
        <source>Erase</source>
        <translation>抹除</translation>
    </message>
    <message>
        <source>Their read markers go too, so a message that is delivered again would count. Other operators&apos; journals and the servers&apos; backups keep what they have. This cannot be undone.</source>
        <translation>已读位置也会一并删除，再次投递的消息将被计入。其他运维人员的本地日志和服务器的备份不受影响。此操作无法撤销。</translation>
    </message>
    <message>
        <source>It removes their pin.</source>
        <translation>将删除其方案固定项。</translation>
    </message>
    <message>
        <source>Filters and packed or timed lists cannot list their ids, so they wait until they are next read.
This converts them now and keeps their counts, but a repeat of an old message then counts again.</source>
        <translation>过滤器、packed 和 timed 列表无法列出其 ID，因此会等到下次被读取。勾选后立即转换并保留计数，但旧消息重复到达时会再次计入。</translation>
    </message>
    <message>
        <source>Packed and timed lists</source>
        <translation>packed 和 timed 列表</translation>
    </message>
    <message>
        <source>Read up to</source>
        <translation>已读至</translation>
    </message>
    <message>
        <source>ago</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>it has no marker</source>
        <translation>没有已读位置</translation>
    </message>
    <message>
        <source>Reads and retractions</source>
        <translation>已读与撤回</translation>
    </message>
    <message>
        <source>It needs the columns user, type and id. It may have event (message, read or retract) and time (ISO 8601 or Unix seconds).</source>
        <translation>必须有 user、type 和 id 列。可以有 event 列（message、read 或 retract）和 time 列（ISO 8601 或 Unix 秒数）。</translation>
    </message>
    <message>
        <source>each can lower a badge</source>
        <translation>每一条都可能降低角标</translation>
    </message>
    <message>
        <source>Right in any order of messages, reads and deletions. Eight bytes an id in one key a user.</source>
        <translation>消息、已读和删除以任何顺序到达，结果都正确。每个用户一个键，每个 ID 八字节。</translation>
    </message>
    <message>
        <source>The list on a time line</source>
        <translation>列表的时间线</translation>
    </message>
    <message>
        <source>%1 unread, %2 retracted, read up to %3</source>
        <translation>%1 条未读，%2 条已撤回，已读至 %3</translation>
    </message>
    <message>
        <source>read up to %1</source>
        <translation>已读至 %1</translation>
    </message>
    <message>
        <source>retracted</source>
        <translation>已撤回</translation>
    </message>
    <message>
        <source>%1 counted without their ids</source>
        <translation>%1 条已计数，未保留 ID</translation>
    </message>
    <message>
        <source>unread; it came without a time, so any read clears it</source>
        <translation>未读；到达时没有时间，任何已读都会将其清除</translation>
    </message>
    <message>
        <source>unread</source>
        <translation>未读</translation>
    </message>
    <message>
        <source>undated</source>
        <translation>无时间</translation>
    </message>
    <message>
        <source>id not kept</source>
        <translation>未保留 ID</translation>
    </message>
    <message>
        <source>Erase…</source>
        <translation>抹除…</translation>
    </message>
    <message>
        <source>Remove all that is kept of this user.</source>
        <translation>删除为该用户保存的全部内容。</translation>
    </message>
    <message>
        <source>with anything stored</source>
        <translation>存有数据</translation>
    </message>
    <message>
        <source>The database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>An export</source>
        <translation>导出文件</translation>
    </message>
    <message>
        <source>What is unread, by</source>
        <translation>未读消息的依据</translation>
    </message>
    <message>
        <source>When the file was last changed</source>
        <translation>文件的最后修改时间</translation>
    </message>
    <message>
        <source>The truth is right: repair anyway</source>
        <translation>依据无误，仍然修复</translation>
    </message>
    <message>
        <source>Database…</source>
        <translation>数据库…</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出文件</translation>
    </message>
    <message>
        <source>A row for each unread message, with the columns user, type, id and time.</source>
        <translation>每条未读消息一行，包含 user、type、id 和 time 列。</translation>
    </message>
    <message>
        <source>Taken at</source>
        <translation>导出时间</translation>
    </message>
    <message>
        <source>Lists on</source>
        <translation>列表所在实例</translation>
    </message>
    <message>
        <source>connect the service&apos;s database first</source>
        <translation>请先连接业务数据库</translation>
    </message>
    <message>
        <source>choose an export of what is unread</source>
        <translation>请选择未读消息的导出文件</translation>
    </message>
    <message>
        <source>The truth looks wrong, so a repair needs your word that it is right.</source>
        <translation>依据看起来有误，须由你确认无误后才能修复。</translation>
    </message>
    <message>
        <source>Audit and repair %1</source>
        <translation>核查并修复%1</translation>
    </message>
    <message>
        <source>Audit the badges</source>
        <translation>核查角标</translation>
    </message>
    <message>
        <source>Users with a wrong badge</source>
        <translation>角标有误的用户</translation>
    </message>
    <message>
        <source>Too high</source>
        <translation>偏高</translation>
    </message>
    <message>
        <source>Too low</source>
        <translation>偏低</translation>
    </message>
    <message>
        <source>Unsure</source>
        <translation>不确定</translation>
    </message>
    <message>
        <source>Wrong lists by shard</source>
        <translation>各分片的错误列表</translation>
    </message>
    <message>
        <source>Wrong lists by type</source>
        <translation>各类型的错误列表</translation>
    </message>
    <message>
        <source>Some of the wrong lists</source>
        <translation>部分错误列表</translation>
    </message>
    <message>
        <source>By shard</source>
        <translation>按分片</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Write every wrong list to a CSV file.</source>
        <translation>把所有错误列表写入 CSV 文件。</translation>
    </message>
    <message>
        <source>These have changed in a way that cannot be told from a fault. A repair leaves them alone.</source>
        <translation>这些列表已有变化，无法与故障区分。修复不会改动它们。</translation>
    </message>
    <message>
        <source>Export the wrong lists</source>
        <translation>导出错误列表</translation>
    </message>
    <message>
        <source>Wrong</source>
        <translation>有误</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>计数</translation>
    </message>
    <message>
        <source>Should be</source>
        <translation>应为</translation>
    </message>
    <message>
        <source>lists</source>
        <comment>after a number</comment>
        <translation>个列表</translation>
    </message>
    <message>
        <source>The wrong lists are in %1.</source>
        <translation>错误列表已写入 %1。</translation>
    </message>
    <message>
        <source>Badges that are right</source>
        <translation>正确的角标</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>未核查</translation>
    </message>
    <message>
        <source>the last audit could judge no list</source>
        <translation>上次核查未能判定任何列表</translation>
    </message>
    <message>
        <source>repaired %1 ago</source>
        <translation>%1前已修复</translation>
    </message>
    <message>
        <source>a sample, against the database</source>
        <translation>抽样对照数据库</translation>
    </message>
    <message>
        <source>connect the database, or audit an export</source>
        <translation>请连接数据库，或用导出文件核查</translation>
    </message>
    <message>
        <source>± %1, sampled %2 ago</source>
        <translation>± %1，%2前抽样</translation>
    </message>
    <message>
        <source>of %1, %2 ago</source>
        <translation>共 %1，%2前</translation>
    </message>
    <message>
        <source>Audit and repair…</source>
        <translation>核查并修复…</translation>
    </message>
    <message>
        <source>Audit the badges…</source>
        <translation>核查角标…</translation>
    </message>
    <message>
        <source>Acknowledged</source>
        <translation>已确认</translation>
    </message>
    <message>
        <source>Silenced</source>
        <translation>已静默</translation>
    </message>
    <message>
        <source>Acknowledge…</source>
        <translation>确认…</translation>
    </message>
    <message>
        <source>Raise it again</source>
        <translation>恢复提醒</translation>
    </message>
    <message>
        <source>The service&apos;s database</source>
        <translation>业务数据库</translation>
    </message>
    <message>
        <source>Keep it in the keyring</source>
        <translation>保存到密钥环</translation>
    </message>
    <message>
        <source>unchanged</source>
        <translation>不变</translation>
    </message>
    <message>
        <source>needed</source>
        <translation>需要输入</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>A row for each unread message: its user, type, id and time. It runs read-only, for a few users at a time, so it needs an index on the user.</source>
        <translation>每条未读消息一行：用户、类型、ID 和时间。查询以只读方式运行，每次只查少量用户，因此用户列需要索引。</translation>
    </message>
    <message>
        <source>URL</source>
        <translation>URL</translation>
    </message>
    <message>
        <source>postgresql://, mysql:// or sqlite:PATH</source>
        <translation>postgresql://、mysql:// 或 sqlite:路径</translation>
    </message>
    <message>
        <source>Check a sample every</source>
        <translation>抽样间隔</translation>
    </message>
    <message>
        <source>Users in it</source>
        <translation>抽样用户数</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Forget it</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Asking the database about a few users…</source>
        <translation>正在向数据库查询少量用户…</translation>
    </message>
    <message>
        <source>It works. Lists compared: %1. Wrong: %2.</source>
        <translation>连接可用。已比对列表：%1。有误：%2。</translation>
    </message>
    <message>
        <source>Asking the database…</source>
        <translation>正在查询数据库…</translation>
    </message>
    <message>
        <source>The database could not be asked</source>
        <translation>无法查询数据库</translation>
    </message>
    <message>
        <source>Service</source>
        <comment>the page</comment>
        <translation>业务服务</translation>
    </message>
    <message>
        <source>At %1 the badges of %2 were checked. Wrong lists: %3.</source>
        <translation>%1 核查了 %2的角标。错误列表：%3。</translation>
    </message>
    <message>
        <source>A host&apos;s failed calls: warn at</source>
        <translation>主机调用失败率：警告</translation>
    </message>
    <message>
        <source>Wrong badges: warn at</source>
        <translation>角标错误率：警告</translation>
    </message>
    <message>
        <source>30 min</source>
        <translation>30 分钟</translation>
    </message>
    <message>
        <source>New messages</source>
        <translation>新消息</translation>
    </message>
    <message>
        <source>Repeats</source>
        <translation>重复</translation>
    </message>
    <message>
        <source>Stale</source>
        <translation>过时</translation>
    </message>
    <message>
        <source>Reads</source>
        <translation>已读</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Messages over time</source>
        <translation>消息趋势</translation>
    </message>
    <message>
        <source>Reads and failures over time</source>
        <translation>已读和失败趋势</translation>
    </message>
    <message>
        <source>Reads and failures</source>
        <translation>已读和失败</translation>
    </message>
    <message>
        <source>The first counts come in a few seconds</source>
        <translation>几秒后将显示首批计数</translation>
    </message>
    <message>
        <source>Export the calls</source>
        <translation>导出调用统计</translation>
    </message>
    <message>
        <source>Looking for the service&apos;s writers…</source>
        <translation>正在查找业务服务的写入方…</translation>
    </message>
    <message>
        <source>No writer was seen in this time</source>
        <translation>这段时间内未发现写入方</translation>
    </message>
    <message>
        <source>A service shows here once it writes through one of the clients. One with code of its own announces nothing, but its badges can still be audited.</source>
        <translation>业务服务通过任一客户端写入后即会显示在这里。使用自有代码的服务不会通告，但仍可核查其角标。</translation>
    </message>
    <message>
        <source>The badges cannot be checked. %1</source>
        <translation>无法核查角标。%1</translation>
    </message>
    <message>
        <source>Open Health</source>
        <translation>打开“健康”</translation>
    </message>
    <message>
        <source>%1 It began at %2.</source>
        <translation>%1始于 %2。</translation>
    </message>
    <message>
        <source>%1× the time before</source>
        <translation>上一时段的 %1 倍</translation>
    </message>
    <message>
        <source>%1 on the time before</source>
        <translation>较上一时段 %1</translation>
    </message>
    <message>
        <source>none the time before</source>
        <translation>上一时段为零</translation>
    </message>
    <message>
        <source>The time before</source>
        <translation>上一时段</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新消息</translation>
    </message>
    <message>
        <source>Retractions</source>
        <translation>撤回</translation>
    </message>
    <message>
        <source>Acknowledge or silence</source>
        <translation>确认或静默</translation>
    </message>
    <message>
        <source>For good, with all data lost so far</source>
        <translation>永久，包括迄今丢失的所有数据</translation>
    </message>
    <message>
        <source>Until it ends or gets worse</source>
        <translation>直到结束或恶化</translation>
    </message>
    <message>
        <source>For an hour</source>
        <translation>1 小时</translation>
    </message>
    <message>
        <source>For 8 hours</source>
        <translation>8 小时</translation>
    </message>
    <message>
        <source>For a day</source>
        <translation>1 天</translation>
    </message>
    <message>
        <source>For a week</source>
        <translation>1 周</translation>
    </message>
    <message>
        <source>What is being done, or why nothing needs to be</source>
        <translation>正在如何处理，或为何无需处理</translation>
    </message>
    <message>
        <source>Tell nobody of it</source>
        <translation>暂停提醒</translation>
    </message>
    <message>
        <source>The fleet is read-only, so this holds only on this computer.</source>
        <translation>实例组为只读，因此仅对本机生效。</translation>
    </message>
    <message>
        <source>Every operator of the fleet sees it, with your name.</source>
        <translation>该实例组的所有运维人员都能看到备注和你的名字。</translation>
    </message>
    <message>
        <source>Silence</source>
        <translation>静默</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>Calls by host</source>
        <translation>各主机的调用</translation>
    </message>
    <message>
        <source>Calls by type</source>
        <translation>各类型的调用</translation>
    </message>
    <message>
        <source>By host</source>
        <translation>按主机</translation>
    </message>
    <message>
        <source>Its calls are not known</source>
        <translation>其调用情况未知</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>99% in</source>
        <translation>P99</translation>
    </message>
    <message>
        <source>How calls failed</source>
        <translation>失败原因</translation>
    </message>
    <message>
        <source>All types at once, and rare ones</source>
        <translation>全部类型及少见类型</translation>
    </message>
    <message>
        <source>Wrong badges</source>
        <translation>错误角标</translation>
    </message>
    <message>
        <source>The database has another number of unread messages.</source>
        <translation>数据库中的未读消息数不同。</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>per second</source>
        <translation>每秒</translation>
    </message>
    <message>
        <source>Badges</source>
        <translation>角标</translation>
    </message>
    <message>
        <source>Age of unread messages</source>
        <translation>未读消息的时长</translation>
    </message>
    <message>
        <source>Ages</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Badges or ages</source>
        <translation>角标或时长</translation>
    </message>
    <message>
        <source>Unread messages</source>
        <translation>未读消息</translation>
    </message>
    <message>
        <source>by their age</source>
        <translation>按时长</translation>
    </message>
    <message>
        <source>Nothing is unread</source>
        <translation>没有未读消息</translation>
    </message>
    <message>
        <source>lists by their count</source>
        <translation>按计数分组的列表</translation>
    </message>
    <message>
        <source>Badges of %1 to %2</source>
        <translation>角标为 %1 到 %2</translation>
    </message>
    <message>
        <source>Badges of %1</source>
        <translation>角标为 %1</translation>
    </message>
    <message>
        <source>Under %1 old</source>
        <translation>不足 %1</translation>
    </message>
    <message>
        <source>Over %1 old</source>
        <translation>超过 %1</translation>
    </message>
    <message>
        <source>%1 to %2 old</source>
        <translation>%1 到 %2</translation>
    </message>
    <message>
        <source>Deploy the service</source>
        <translation>部署业务服务</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>The code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Copy the code</source>
        <translation>复制代码</translation>
    </message>
    <message>
        <source>The code is on the clipboard.</source>
        <translation>代码已复制到剪贴板。</translation>
    </message>
    <message>
        <source>Wrap the service&apos;s own code like this, and send every message, count and read through the result. Adding a message must say whether it was new. The service needs only new.toml.</source>
        <translation>像这样包装业务服务自己的代码，并让每条消息、每次计数和已读都经过它。添加消息时必须返回它是否为新消息。业务服务只需要 new.toml。</translation>
    </message>
    <message>
        <source>Make the client like this, from both files. It has the calls of the one that it replaces.</source>
        <translation>像这样用两个文件创建客户端。它的调用方法与被取代的客户端相同。</translation>
    </message>
    <message>
        <source>Deploy it everywhere before the copy. Until then it uses only the old fleet. Each process appears under Writers, and follows the later steps without a restart.</source>
        <translation>请在复制之前全部部署完毕。在此之前它只使用旧实例组。每个进程都会出现在“写入方”中，并且无需重启就会跟随后续步骤。</translation>
    </message>
    <message>
        <source>Save %1…</source>
        <translation>保存 %1…</translation>
    </message>
    <message>
        <source>Wrote %1.</source>
        <translation>已写入 %1。</translation>
    </message>
    <message>
        <source>It takes a password from the variable %1.</source>
        <translation>它从变量 %1 读取密码。</translation>
    </message>
    <message>
        <source>Save a fleet file</source>
        <translation>保存实例组文件</translation>
    </message>
    <message>
        <source>new fleet</source>
        <translation>新实例组</translation>
    </message>
    <message>
        <source>Our key names in place of the service&apos;s</source>
        <translation>用我们的键名取代业务服务的键名</translation>
    </message>
    <message>
        <source>Keep the scheme</source>
        <translation>保持方案不变</translation>
    </message>
    <message>
        <source>Lists that are copied take the fleet&apos;s default scheme.</source>
        <translation>被复制的列表采用实例组的默认方案。</translation>
    </message>
    <message>
        <source>This fleet has our key names already.</source>
        <translation>此实例组已在使用我们的键名。</translation>
    </message>
    <message>
        <source>The service&apos;s own code writes its keys, so the new fleet needs ours.</source>
        <translation>这些键由业务服务自己的代码写入，因此新实例组需要用我们的键名。</translation>
    </message>
    <message>
        <source>The scripts write under the service&apos;s names. They can go on doing so.</source>
        <translation>脚本按业务服务的键名写入，可以继续这样做。</translation>
    </message>
    <message>
        <source>Ring, TLS and SSH…</source>
        <translation>哈希环、TLS 和 SSH…</translation>
    </message>
    <message>
        <source>Another scheme</source>
        <translation>其他方案</translation>
    </message>
    <message>
        <source>More shards, fewer, or other servers</source>
        <translation>增减分片，或换用其他服务器</translation>
    </message>
    <message>
        <source>Our keys</source>
        <translation>我们的键名</translation>
    </message>
    <message>
        <source>How the new fleet is reached</source>
        <translation>如何连接新实例组</translation>
    </message>
    <message>
        <source>Use these</source>
        <translation>使用这些设置</translation>
    </message>
    <message>
        <source>%1, new</source>
        <translation>%1（新）</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>现在</translation>
    </message>
    <message>
        <source>In the move</source>
        <translation>搬迁期间</translation>
    </message>
    <message>
        <source>At the end</source>
        <translation>结束时</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>The lists now</source>
        <translation>列表现在占用</translation>
    </message>
    <message>
        <source>The lists afterwards</source>
        <translation>列表之后占用</translation>
    </message>
    <message>
        <source>What will fit</source>
        <translation>能否容纳</translation>
    </message>
    <message>
        <source>every server answers</source>
        <translation>所有服务器均有响应</translation>
    </message>
    <message>
        <source>What changes</source>
        <translation>将有哪些变化</translation>
    </message>
    <message>
        <source>What should this fleet become?</source>
        <translation>要把这个实例组变成什么样？</translation>
    </message>
    <message>
        <source>Change any of the three at the left. The service writes to both fleets for a while, so there is a way back until the end.</source>
        <translation>可修改左侧三项中的任意几项。业务服务会在一段时间内同时写入两个实例组，因此结束之前随时可以回退。</translation>
    </message>
    <message>
        <source>Test it</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>This goal cannot be reached</source>
        <translation>无法达到这个目标</translation>
    </message>
    <message>
        <source>Test it again</source>
        <translation>重新测试</translation>
    </message>
    <message>
        <source>Asking the servers, and sampling the lists…</source>
        <translation>正在询问服务器并抽样列表…</translation>
    </message>
    <message>
        <source>from a sample</source>
        <translation>来自抽样</translation>
    </message>
    <message>
        <source>by the planner&apos;s model</source>
        <translation>按规划器的模型</translation>
    </message>
    <message>
        <source>Migrate…</source>
        <translation>迁移…</translation>
    </message>
    <message>
        <source>Allow changes and go on</source>
        <translation>允许修改并继续</translation>
    </message>
    <message>
        <source>Write the file and go on</source>
        <translation>写入文件并继续</translation>
    </message>
    <message>
        <source>A preview comes first.</source>
        <translation>会先显示预览。</translation>
    </message>
    <message>
        <source>This ends the fleet&apos;s read-only mode and writes the new fleet&apos;s file. No list changes yet.</source>
        <translation>这会解除实例组的只读模式，并写入新实例组的文件。列表暂不会改变。</translation>
    </message>
    <message>
        <source>This writes the new fleet&apos;s file. The move&apos;s steps need this fleet opened without read_only.</source>
        <translation>这会写入新实例组的文件。执行搬迁步骤时，需以不带 read_only 的方式打开此实例组。</translation>
    </message>
    <message>
        <source>This writes the new fleet&apos;s file. No list changes yet.</source>
        <translation>这会写入新实例组的文件。列表暂不会改变。</translation>
    </message>
    <message>
        <source>90 d</source>
        <translation>90 天</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Period</source>
        <translation>时段</translation>
    </message>
    <message>
        <source>Export the growth</source>
        <translation>导出增长数据</translation>
    </message>
    <message>
        <source>Growth shows from the second census of the period on</source>
        <translation>时段内有两次普查后才会显示增长</translation>
    </message>
    <message>
        <source>Sets, filters or counters</source>
        <translation>集合、过滤器或计数器</translation>
    </message>
    <message>
        <source>A sorted set of ids</source>
        <translation>ID 的有序集合</translation>
    </message>
    <message>
        <source>A list of ids</source>
        <translation>ID 的列表</translation>
    </message>
    <message>
        <source>A hash of counts for each user</source>
        <translation>每个用户一个计数哈希</translation>
    </message>
    <message>
        <source>Sorted sets</source>
        <translation>有序集合</translation>
    </message>
    <message>
        <source>Lists of ids</source>
        <translation>ID 列表</translation>
    </message>
    <message>
        <source>Hashes of counts</source>
        <translation>计数哈希</translation>
    </message>
    <message>
        <source>It keeps</source>
        <translation>保存的是</translation>
    </message>
    <message>
        <source>Only the service&apos;s own code changes these lists. A move takes them to one of our schemes.</source>
        <translation>只有业务服务自己的代码会修改这些列表。搬迁可以把它们转为我们的某个方案。</translation>
    </message>
    <message>
        <source>This scheme stops counting at the cap.</source>
        <translation>此方案计数到上限为止。</translation>
    </message>
    <message>
        <source>under %1</source>
        <translation>不足 %1</translation>
    </message>
    <message>
        <source>This scheme keeps only the day of a message.</source>
        <translation>此方案只保存消息的日期。</translation>
    </message>
    <message>
        <source>Only a count</source>
        <translation>只有计数</translation>
    </message>
    <message>
        <source>The service keeps no ids, so a repeat counts again.</source>
        <translation>业务服务不保存 ID，因此重复消息会再次计数。</translation>
    </message>
    <message>
        <source>it keeps none</source>
        <translation>不保存</translation>
    </message>
    <message>
        <source>It is misplaced on %1, where the ring does not look, so the service does not see it.</source>
        <translation>它错放在 %1 上，哈希环不会去那里查找，因此业务服务看不到它。</translation>
    </message>
    <message>
        <source>Show the move</source>
        <translation>查看搬迁</translation>
    </message>
    <message>
        <source>Another goal</source>
        <translation>换一个目标</translation>
    </message>
    <message>
        <source>Take this fleet to another scheme, other servers or our keys, under live traffic.</source>
        <translation>在不停止流量的情况下，把此实例组换成其他方案、其他服务器或我们的键名。</translation>
    </message>
    <message>
        <source>Each process of the service appears here once it is deployed with the first step&apos;s code.</source>
        <translation>用第一步的代码部署后，业务服务的每个进程都会出现在这里。</translation>
    </message>
    <message>
        <source>1  Deploy</source>
        <translation>1  部署</translation>
    </message>
    <message>
        <source>The service starts with both fleets, and follows the steps.</source>
        <translation>业务服务带着两个实例组启动，并跟随各个步骤。</translation>
    </message>
    <message>
        <source>2  Copy</source>
        <translation>2  复制</translation>
    </message>
    <message>
        <source>Writers write to both fleets, and the lists are copied.</source>
        <translation>写入方同时写入两个实例组，列表被复制过去。</translation>
    </message>
    <message>
        <source>3  Compare</source>
        <translation>3  比对</translation>
    </message>
    <message>
        <source>Looks at every list on both sides.</source>
        <translation>查看两侧的每个列表。</translation>
    </message>
    <message>
        <source>4  Switch</source>
        <translation>4  切换</translation>
    </message>
    <message>
        <source>5  Finish</source>
        <translation>5  完成</translation>
    </message>
    <message>
        <source>Code and files…</source>
        <translation>代码和文件…</translation>
    </message>
    <message>
        <source>No writer follows</source>
        <translation>没有写入方跟随</translation>
    </message>
    <message>
        <source>Bloom errors</source>
        <translation>布隆误判</translation>
    </message>
    <message>
        <source>%1 less</source>
        <translation>少 %1</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>多 %1</translation>
    </message>
    <message>
        <source>The service&apos;s own sorted set of ids. Its size is the count.</source>
        <translation>业务服务自己的 ID 有序集合，其大小即计数。</translation>
    </message>
    <message>
        <source>The service&apos;s own list of ids. Each different id counts once.</source>
        <translation>业务服务自己的 ID 列表，每个不同的 ID 计一次。</translation>
    </message>
    <message>
        <source>A count in the service&apos;s own hash for the user. It keeps no ids.</source>
        <translation>业务服务为该用户维护的哈希中的一个计数，不保存 ID。</translation>
    </message>
    <message>
        <source>The service&apos;s own counter. It keeps no ids.</source>
        <translation>业务服务自己的计数器，不保存 ID。</translation>
    </message>
    <message>
        <source>commands a second; scans in grey</source>
        <translation>每秒命令数；扫描为灰色</translation>
    </message>
    <message>
        <source>Scans</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>Show only the lists whose badge has reached the cap.</source>
        <translation>只显示角标已达上限的列表。</translation>
    </message>
    <message>
        <source>Badges at %1</source>
        <translation>角标为 %1</translation>
    </message>
    <message>
        <source>Users at %1</source>
        <translation>达到 %1 的用户</translation>
    </message>
    <message>
        <source>%1 of all users</source>
        <translation>占全部用户的 %1</translation>
    </message>
    <message>
        <source>The fleet names no types. So also give that code a function types(user), which lists those in which the user has anything unread.</source>
        <translation>此实例组没有列出类型。因此还要为这段代码提供函数 types(user)，列出该用户有未读消息的类型。</translation>
    </message>
    <message>
        <source>%1 The password is kept only until the console closes.</source>
        <translation>%1密码只保留到控制台关闭为止。</translation>
    </message>
    <message>
        <source>The module is loaded on %1 of %2.</source>
        <translation>%2 个实例中有 %1 个已加载模块。</translation>
    </message>
    <message>
        <source>another release&apos;s module, which this release&apos;s clients do not use</source>
        <translation>其他版本的模块，本版本的客户端不会使用</translation>
    </message>
    <message>
        <source>module loaded</source>
        <translation>已加载模块</translation>
    </message>
    <message>
        <source>Unharmed copy</source>
        <translation>未受损的一份</translation>
    </message>
    <message>
        <source>For a server that went back to older data. Each list keeps the copy whose server lost nothing, or else the higher count.</source>
        <translation>适用于服务器回到了旧数据的情况。每个列表保留其服务器没有丢失数据的那一份，否则保留较大的计数。</translation>
    </message>
    <message>
        <source>If you know that the old fleet is right, as after a restart that lost nothing.</source>
        <translation>适用于你确知旧实例组正确的情况，例如重启没有丢失任何数据。</translation>
    </message>
    <message>
        <source>If you know that the new fleet is right, as after a restart that lost nothing.</source>
        <translation>适用于你确知新实例组正确的情况，例如重启没有丢失任何数据。</translation>
    </message>
</context>
</TS>
