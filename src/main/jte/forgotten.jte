@import dev.loci.vault.Tombstone
@import dev.loci.web.*
@param ForgottenScreen page
@param PageWords say
<nav class="crumbs" aria-label="Path"><a href="/library">Library</a></nav>
<header class="top"><h1>Forgotten</h1></header>
@for(var it : page.binned())
  <article class="card beside" data-item tabindex="-1">
    <p><b>${it.project()}</b> <code>${it.id()}</code><br><span class="soft">In the bin until ${say.minute(it.time().plus(Tombstone.GRACE))}</span></p>
    <form class="actions" method="post" action="/forgotten">
      <button name="id" value="${it.id()}">Bring it back</button>
      <a class="button" href="${Address.to("/forget").with("id", it.id()).with("now", "yes").toString()}">Erase</a>
    </form>
  </article>
@else
  @template.parts.empty(heading = "The bin is empty", text = @`A conversation that you forget can be brought back from here for seven days.`)
@endfor
