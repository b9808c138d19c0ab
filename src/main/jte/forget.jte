@import dev.loci.web.*
@param ForgetScreen page
@param PageWords say
@param Address here
!{boolean binned = !here.get("now").isEmpty();}
<div class="reader">
  <nav class="crumbs" aria-label="Path"><a href="/library">Library</a></nav>
  <header class="top"><h1>Forget this conversation?</h1></header>
  <p class="lead">It goes with its subagents and side files, and with all that was derived from it. It is never captured again.</p>
  <dl class="card facts">
    @for(var item : page.plan().items())<dt>This forgets</dt><dd><b>${item.title()}</b><br><span class="soft">${item.project()}, <code>${item.id()}</code></span></dd>@endfor
    @for(var fork : page.plan().forks())
      <dt>A fork stays</dt><dd><a href="${Address.session(fork.id())}">${fork.title()}</a><br><span class="soft">It loses the turns that it copied.</span></dd>
    @endfor
    @if(!page.plan().originals().isEmpty())
      <dt>The client keeps</dt>
      <dd>@for(String path : page.plan().originals().stream().distinct().limit(5).toList())<code>${path}</code><br>@endfor<span class="soft">Loci never deletes a client's own files.</span></dd>
    @endif
  </dl>
  <form class="actions" method="post" action="/forget">
    <input type="hidden" name="id" value="${page.id()}">
    @if(!binned)<button class="primary">Forget it</button>@endif
    <button name="now" value="yes">Erase it for good</button>
    <a class="button" href="${binned ? "/forgotten" : Address.session(page.id())}">Cancel</a>
    @if(!binned)<span class="soft">What is forgotten can be brought back for seven days.</span>@endif
  </form>
</div>
