@import dev.loci.ledger.Decision
@import dev.loci.ledger.Review
@import dev.loci.web.*
@param Decision it
@param PageWords say
!{boolean proposed = it.status() == Decision.Status.PROPOSED && it.basis() != Decision.Basis.REMARK;}
<article class="card decision ${it.review().toString()}" id="d-${it.id()}" data-item tabindex="-1" aria-labelledby="s-${it.id()}"
         hx-target="this" hx-select=".decision" hx-swap="outerHTML">
  <p class="meta">
    <span class="tag ${it.status().toString()}">${it.label()}</span>
    @if(it.review() != Review.Verdict.UNREVIEWED)<span class="tag ${it.review().toString()}">${it.review().toString()}${it.review() == Review.Verdict.DROPPED ? "" : " by you"}</span>@endif
    @if(it.merit().memoryId() != null)<a class="tag memory" href="${Address.to("/memory").with("id", it.merit().memoryId()).toString()}">memory</a>@endif
    @if(it.endedWithItsMemory())<span class="tag superseded">since replaced</span>
    @elseif(it.supersededBy() != null)<a class="tag superseded" href="${Address.decision(it.supersededBy())}">since replaced</a>@endif
    @template.parts.code(state = it.code())
    <span>${it.project()}</span>
    @if(it.status() != Decision.Status.PROPOSED)
      <span>${it.reach() == Decision.Reach.STANDING ? "stands" : it.reach() == Decision.Reach.ONCE ? "for that once" : it.branch() == null ? "for the work in hand" : "on " + it.branch()}</span>
    @endif
    <a href="${Address.decision(it.id())}">${say.day(it.time())}</a>
  </p>
  <h2 id="s-${it.id()}">$unsafe{PageWords.html(it.statement())}</h2>
  <div class="exchange">
    @if(it.proposal() != null)
      <a data-open href="${Address.passage(it.sessionId(), it.proposal().source())}"><span class="label">${it.client().title()} proposed</span>${say.gist(it.proposal().quote(), 420)}</a>
    @endif
    @if(it.reply() != null)
      <a data-open class="own" href="${Address.passage(it.sessionId(), it.reply().source())}"><span class="label">${it.proposal() == null ? "You said" : "You replied"}</span>${say.gist(it.reply().quote(), 420)}</a>
    @else
      <p class="meta">Nobody took it up.</p>
    @endif
  </div>
  <form class="actions" method="post" action="/decisions" hx-post="/decisions">
    <input type="hidden" name="id" value="${it.id()}">
    @if(it.review() != Review.Verdict.UNREVIEWED)
      <button name="verdict" value="unreviewed" data-key="u">Undo <kbd>u</kbd></button>
    @elseif(!proposed)
      <button class="primary" name="verdict" value="confirmed" data-key="c">Confirm <kbd>c</kbd></button>
    @endif
    <button type="button" data-key="e" data-toggle="c-${it.id()}" aria-expanded="false">Correct <kbd>e</kbd></button>
    @if(it.merit().suggested())<button name="verdict" value="dropped" data-key="n">Not worth keeping <kbd>n</kbd></button>@endif
    @if(it.review() != Review.Verdict.DISMISSED)
      <button name="verdict" value="dismissed" data-key="x">Dismiss <kbd>x</kbd></button>
    @endif
  </form>
  <form class="filters correction" id="c-${it.id()}" method="post" action="/decisions" hx-post="/decisions" hidden>
    <input type="hidden" name="id" value="${it.id()}">
    <label class="wide">In your words <input name="statement" value="${it.statement()}" maxlength="500" required></label>
    <label>It was
      <select name="status">
        @for(var status : java.util.List.of(Decision.Status.ACCEPTED, Decision.Status.REJECTED, Decision.Status.STATED))
          <option selected="${status == (it.label().equals(it.status().toString()) ? it.status() : Decision.Status.STATED)}">${status.toString()}</option>
        @endfor
      </select>
    </label>
    <label>Reach
      <select name="reach">
        @for(var reach : Decision.Reach.values())<option selected="${reach == it.reach()}">${reach.toString()}</option>@endfor
      </select>
    </label>
    <button class="primary">Save and confirm</button>
  </form>
</article>
