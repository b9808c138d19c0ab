@import dev.loci.markup.Markdown
@import dev.loci.model.*
@import dev.loci.web.*
@param ReaderScreen page
@param PageWords say
@param Address here
!{var session = page.session();}
<div class="reader">
  <nav class="crumbs" aria-label="Path"><a href="/library">Library</a><a href="${Address.to("/library").with("project", session.project()).toString()}">${session.project()}</a></nav>
  <h1 class="long">${say.line(session.title(), 160)}</h1>
  <p class="meta">
    <b>${session.client().title()}</b><span>${say.minute(session.started())}</span><span>${say.count(session.messages(), "message")}</span>
    @if(session.branch() != null)<code>${session.branch()}</code>@endif
  </p>
  <div class="actions">
    <a class="button" href="${Address.to("/source").with("id", session.id()).toString()}">Show complete source</a>
    @template.parts.copy(command = page.resumeCommand())
    <a class="button" href="${Address.to("/forget").with("id", session.id()).toString()}">Forget</a>
  </div>
  @if(page.paging().page() > 1)@template.parts.pages(paging = page.paging(), here = here.without("at").without("call"))@endif
  !{var day = page.paging().page() == 1 ? session.started() : java.time.Instant.EPOCH; String subagent;}
  @for(var turn : page.turns())
    !{var time = turn.start().item().entry().time(); subagent = turn.start().subagent();}
    @if(!say.isSameDay(day, time))<h2 class="day">${say.longDay(time)}</h2>@endif
    !{day = time;}
    @if(turn.message() != null && turn.message().item().entry().body() instanceof Body.Message message)
      !{var item = turn.message().item();}
      <article class="message ${message.role().toString()}${item.undone() ? " undone" : ""}${item.entry().subagent() ? " subagent" : ""}" id="m${item.number()}" data-item tabindex="-1">
        <header class="meta">
          <b>${!subagent.isEmpty() ? subagent : message.role() == Role.USER ? "You" : session.client().title()}</b>
          @if(item.undone())<span class="tag superseded">undone</span>@endif
          @if(message.form() == Body.Form.PLAN || message.form() == Body.Form.QUESTION || message.form() == Body.Form.REFUSAL)<span class="tag">${message.form().toString()}</span>@endif
          <a href="${Address.message(session.id(), item.number())}" title="Link to this message, of ${say.minute(item.entry().time())}">#${item.number()} · ${say.time(item.entry().time())}</a>
          <span class="tools">
            <a href="${Address.to("/remember").with("session", session.id()).with("at", item.number()).toString()}">Remember this</a>
            <a href="${Address.to("/source").with("id", session.id()).with("path", item.source().path()).with("byte", item.source().start()).with("end", item.source().end()).toString()}#cited">Source</a>
          </span>
        </header>
        @if(message.role() == Role.USER)<div class="lines">${message.text()}</div>@else<div class="prose">$unsafe{Markdown.toHtml(message.text())}</div>@endif
        @for(var decision : turn.settled())
          <p class="outcome"><a href="${Address.decision(decision.id())}"><span class="tag ${decision.status().toString()}">${decision.status().toString()}</span> ${say.gist(decision.statement(), 140)}</a></p>
        @endfor
      </article>
    @endif
    @if(!turn.calls().isEmpty())
      <details class="calls${turn.calls().getFirst().item().undone() ? " undone" : ""}${subagent.isEmpty() ? "" : " subagent"}" open="${turn.hasCallIn(here.get("call"))}">
        <summary>${turn.message() == null && !subagent.isEmpty() ? subagent + " · " : ""}${say.count(turn.calls().size(), "tool call")}${turn.edits() > 0 ? " · " + say.count(turn.edits(), "edit") : ""}${turn.failures() > 0 ? " · " + turn.failures() + " failed" : ""}</summary>
        @for(var call : turn.calls())@template.parts.call(body = call.item().entry().body(), cited = call.item().source().sha256().equals(here.get("call")), page = page, say = say)@endfor
      </details>
    @endif
  @else
    @template.parts.empty(heading = "Nothing was said", text = @`The file holds no messages. It is kept all the same, as its complete source shows.`)
  @endfor
  <div id="end">@template.parts.pages(paging = page.paging(), here = here.without("at").without("call"))</div>
</div>
