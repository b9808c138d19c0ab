@import dev.loci.markup.*
@import dev.loci.model.Role
@import dev.loci.web.*
@param dev.loci.recall.Answer.Hit hit
@param PageWords say
!{String standing = hit.standing().label().toString(); boolean isCall = hit.kind().equals("tool");}
<article class="card hit" data-item tabindex="-1">
  <p class="meta">
    @if(!standing.equals("none"))<span class="tag ${standing}">${standing.equals("proposed") ? "only proposed" : standing}</span>@endif
    @template.parts.code(state = hit.code())
    @if(hit.undone())<span class="tag superseded">undone</span>@endif
    <b>${isCall ? "Tool call" : hit.role() == Role.USER ? "You" : hit.subagent() ? "Subagent" : hit.client().title()}</b>
    <span>${hit.project()}</span>
    <span>${say.day(hit.time())}</span>
    <a class="onward" data-open href="${isCall ? Address.call(hit.sessionId(), hit.source()) : Address.passage(hit.sessionId(), hit.source())}">Open the conversation →</a>
  </p>
  @if(hit.asked() != null)<p class="asked"><b>You:</b> ${hit.asked()}</p>@endif
  @if(isCall || hit.role() == Role.USER)
    <div class="quote ${isCall ? "told" : "lines"}">$unsafe{Html.marked(hit.quote(), hit.highlights().marked())}</div>
  @else
    <div class="quote prose">$unsafe{Markdown.quoteToHtml(hit.fence(), hit.quote(), hit.highlights().marked())}</div>
  @endif
  @for(var decision : hit.standing().decisions())
    <p class="outcome">
      <a href="${Address.decision(decision.id())}"><b>${decision.status().toString()}${decision.supersededBy() == null ? "" : ", since replaced"}:</b> ${say.gist(decision.statement(), 160)}</a>
    </p>
  @endfor
</article>
