@import dev.loci.setup.*
@import dev.loci.web.*
@param ConnectScreen page
<div class="reader">
  <nav class="crumbs" aria-label="Path"><a href="/connections">Connections</a></nav>
  <header class="top"><h1>Connect ${page.client().title()}</h1></header>
  <p class="lead">This is all that will change. Old history is previewed next, and needs a yes of its own.</p>
  <dl class="card facts">
    <dt>Program</dt><dd>Copy to <code>${page.program()}</code>, to run as <code>${page.command()}</code></dd>
    @for(var step : page.plan().clients())
      <dt>Capture</dt><dd>Keep new conversations from <code>${step.folder()}</code></dd>
      @if(step.settings() != null)<dt>Hooks</dt><dd><span class="tag">${step.hooks().toString()}</span> <code>${step.settings()}</code> @if(step.problem() != null)<p class="note failed">$unsafe{PageWords.message(step.problem())}</p>@endif</dd>@endif
    @endfor
    @for(var step : page.plan().additions())
      <dt>${step.kind() == Additions.Kind.SERVER ? "MCP server" : step.kind() == Additions.Kind.SKILL ? "Skill" : "Rules"}</dt>
      <dd><span class="tag">${step.change().toString()}</span> <code>${step.path()}</code> @if(step.problem() != null)<p class="note failed">$unsafe{PageWords.message(step.problem())}</p>@endif</dd>
    @endfor
  </dl>
  <form class="actions" method="post" action="/connect">
    <input type="hidden" name="folder" value="${page.folder()}">
    <button class="primary" name="client" value="${page.client().toString()}">Connect ${page.client().title()}</button>
    <a class="button" href="/connections">Cancel</a>
    <span class="soft"><code>loci uninstall</code> takes it all back.</span>
  </form>
</div>
