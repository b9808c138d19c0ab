@import dev.loci.web.*
@param ConnectionsScreen page
@param PageWords say
<header class="top">
  <h1>${page.firstUse() ? "Welcome to Loci" : "Connections"}</h1>
  <form method="post" action="/connections"><button name="do" value="sync">Sync now</button></form>
</header>
<div id="live" hx-get="${page.pollDelay() == null ? null : "/connections"}" hx-trigger="load delay:${page.pollDelay()}" hx-select="#live" hx-swap="outerHTML" hx-disinherit="*">
  @if(page.firstUse())
    <p class="lead">Connect a coding client, and Loci keeps your conversations with it on this computer. Nothing is read or changed before you have seen what and said yes.</p>
  @endif
  @template.parts.job(job = page.job(), say = say)
  @if(page.checks().findings() == null)
    <p class="empty"><span class="working">Checking the clients and the vault…</span></p>
  @else
    !{var health = page.checks().findings().health();}
    <div class="clients">
      @for(var client : page.present())@template.parts.client(it = client, demo = page.demo(), say = say)@endfor
    </div>
    @if(page.demo())
      <p class="note stale">These connections are fiction too. <code>loci open</code> shows your own clients here.</p>
    @elseif(page.present().isEmpty())
      @template.parts.empty(heading = "No coding client was found", text = @`Start one once, or import a folder of history below.`)
    @endif
    @if(!page.absent().isEmpty())
      <p class="meta">Not found here: ${String.join(", ", page.absent())}. One that is kept elsewhere can be connected by its folder below.</p>
    @endif
    @if(!page.firstUse() && !page.demo() && health.problems().size() + health.warnings().size() > 0)
      <h2>Needs attention</h2>
      @for(var it : health.problems())<p class="note failed"><b>$unsafe{PageWords.message(it.problem())}</b><br>$unsafe{PageWords.advice(it.remedy())}</p>@endfor
      @for(var it : health.warnings())<p class="note stale"><span class="lines">$unsafe{PageWords.message(it.problem())}</span><br>$unsafe{PageWords.advice(it.remedy())}</p>@endfor
    @endif
    <h2>Vault</h2>
    <section class="card">
      <dl class="facts">
        <dt>Location</dt><dd><code>${health.home()}</code><br><span class="soft">To keep it elsewhere, move the folder, set LOCI_HOME and connect again.</span></dd>
        <dt>Stored</dt>
        <dd>@if(health.store() == null)<span class="tag rejected">cannot be read</span>@else${say.count(health.store().sessions(), "conversation")} with ${say.count(health.store().messages(), "message")}, from ${say.size(health.store().bytes())} of originals@endif</dd>
        <dt>Search</dt>
        <dd>
          @if(health.embedding() == null || health.embedding().model() == null)By keyword alone
          @elseif(health.embedding().settled())By keyword and by meaning, in ${say.count(health.embedding().passages(), "passage")}
          @else
            <span class="working">By keyword already; indexed by meaning: ${say.number(health.embedding().embedded())} of ${say.count(health.embedding().passages(), "passage")}</span>
            <progress max="${health.embedding().passages()}" value="${health.embedding().embedded()}" aria-label="Indexing by meaning"></progress>
          @endif
        </dd>
        <dt>Checked</dt><dd>at ${say.time(page.checks().findings().time())} @if(page.checks().checking())<span class="working">checking again</span>@endif</dd>
      </dl>
      <form class="actions" method="post" action="/connections"><button id="verify" name="do" value="verify">Verify every stored byte</button><button name="do" value="repair">Repair</button></form>
    </section>
  @endif
</div>
@if(!page.demo())
  <h2>Connect another folder</h2>
  <form class="card filters" action="/connect">
    <label>Client <select name="client">@for(var client : dev.loci.model.ClientId.values())<option value="${client.toString()}">${client.title()}</option>@endfor</select></label>
    <label class="grow">Its folder <input name="folder" placeholder="Such as ~/.claude-work; for Aider, a repository" required></label>
    <button>See what would change</button>
  </form>
  <h2>Import from a folder</h2>
  <form class="card filters" method="post" action="/connections">
    <label class="grow">File or folder <input name="path" placeholder="Leave it empty to look in every client's own folder"></label>
    <button name="do" value="preview">Look for history</button>
  </form>
@endif
