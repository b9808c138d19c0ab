@import dev.loci.ledger.Decision
@import dev.loci.ledger.Review
@import dev.loci.web.*
@param Decision it
@param PageWords say
@param boolean first = false
!{boolean proposed = it.status() == Decision.Status.PROPOSED && it.basis() != Decision.Basis.REMARK;}
<article class="card decision ${it.review().toString()}" id="d-${it.id()}" data-item tabindex="-1" aria-labelledby="s-${it.id()}"
         autofocus="${first}" hx-sync="this:drop" hx-target="this" hx-select=".decision" hx-swap="outerHTML">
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
  @template.parts.exchange(it = it, say = say)
  <form class="actions" method="post" action="/decisions" hx-post="/decisions">
    <input type="hidden" name="id" value="${it.id()}">
    @if(it.review() != Review.Verdict.UNREVIEWED)
      <button name="undo" value="yes" data-key="u">Undo <kbd>u</kbd></button>
    @elseif(!proposed)
      <button class="primary" name="verdict" value="confirmed" data-key="c">Keep <kbd>c</kbd></button>
    @endif
    <button type="button" data-key="e" data-toggle="c-${it.id()}" aria-expanded="false">Reword <kbd>e</kbd></button>
    @if(it.merit().suggested())<button name="verdict" value="dropped" data-key="n" title="It may be right, but is not worth a memory">Drop <kbd>n</kbd></button>@endif
    @if(it.review() != Review.Verdict.DISMISSED)
      <button name="verdict" value="dismissed" data-key="x" title="It is no decision, or holds no longer">Dismiss <kbd>x</kbd></button>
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
    <button class="primary">Save and keep</button>
  </form>
</article>
