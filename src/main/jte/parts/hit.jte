@import dev.loci.markup.Markdown
@import dev.loci.model.Role
@import dev.loci.web.*
@param dev.loci.recall.Answer.Hit hit
@param PageWords say
!{String standing = hit.standing().label().toString();}
<article class="card hit" data-item tabindex="-1">
  <p class="meta">
    @if(!standing.equals("none"))<span class="tag ${standing}">${standing.equals("proposed") ? "only proposed" : standing}</span>@endif
    @template.parts.code(state = hit.code())
    @if(hit.undone())<span class="tag superseded">undone</span>@endif
    <b>${hit.kind().equals("tool") ? "Tool call" : hit.role() == Role.USER ? "You" : hit.subagent() ? "Subagent" : hit.client().title()}</b>
    <span>${hit.project()}</span>
    <span>${say.day(hit.time())}</span>
    <a class="cover onward" data-open href="${Address.passage(hit.sessionId(), hit.source())}">Open the conversation →</a>
  </p>
  @if(hit.asked() != null)<p class="asked"><b>You:</b> ${hit.asked()}</p>@endif
  <div class="quote prose">$unsafe{Markdown.toHtml(hit.quote(), hit.highlights().marked())}</div>
  @for(var decision : hit.standing().decisions())
    <p class="outcome">
      <a href="${Address.decision(decision.id())}"><b>${decision.status().toString()}${decision.supersededBy() == null ? "" : ", since replaced"}:</b> ${say.gist(decision.statement(), 160)}</a>
    </p>
  @endfor
</article>
