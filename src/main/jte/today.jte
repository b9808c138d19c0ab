@import dev.loci.web.*
@param TodayScreen page
@param PageWords say
<header class="top">
  <div><p class="label">${say.today()}</p><h1>Today</h1></div>
  <form class="search" action="/ask" role="search">
    <input type="search" name="q" aria-label="Ask your history" placeholder="Ask your history…" maxlength="700" data-search><kbd>/</kbd>
  </form>
</header>
<div class="figures">
  <a href="/library"><b>${say.number(page.overview().sessions())}</b>conversations kept</a>
  <a href="/palace"><b>${say.number(page.memories())}</b>memories in the palace</a>
  <a href="/decisions" class="${page.decisionsWaiting() > 0 ? "waiting" : null}"><b>${say.number(page.decisionsWaiting())}</b>suggestions to review</a>
  <a href="/palace?show=unreviewed" class="${page.memoriesWaiting() > 0 ? "waiting" : null}"><b>${say.number(page.memoriesWaiting())}</b>memories to review</a>
</div>
@if(!page.week().days().isEmpty())@template.parts.recap(week = page.week(), say = say)@endif
<h2>The last year</h2>
<section class="card activity" aria-label="Activity">
  <svg class="heat" viewBox="0 0 ${HeatMap.WEEKS * 16} 128" role="img" aria-label="Messages on each day of the last year">
    @for(var day : page.heat().days())
      @if(!day.label().isEmpty())<text x="${day.week() * 16}" y="9">${day.label()}</text>@endif
      @if(day.messages() == 0)<rect x="${day.week() * 16}" y="${16 + day.weekday() * 16}"></rect>@else
        <a tabindex="-1" href="${Address.to("/library").with("since", day.date()).with("until", day.date()).toString()}"><rect class="level-${day.level()}" x="${day.week() * 16}" y="${16 + day.weekday() * 16}"></rect><title>${say.day(day.date())}: ${say.count(day.messages(), "message")}</title></a>
      @endif
    @endfor
  </svg>
  <p class="meta">${say.count(page.heat().messages(), "message")} on ${say.count(page.heat().activeDays(), "day")} in the last year</p>
</section>
<div class="columns">
  <section>
    <h2>Where you left off</h2>
    @for(var left : page.overview().left())
      !{var it = left.handoff();}
      <article class="card" data-item tabindex="-1">
        <p class="meta"><b>${it.project()}</b>@if(it.branch() != null)<code>${it.branch()}</code>@endif<span>${it.client().title()}</span><span>${say.ago(it.time())}</span></p>
        <h3><a class="cover" data-open href="${Address.to("/session").with("id", it.sessionId()).with("page", 9999999).toString()}#end">${say.gist(left.title(), 110)}</a></h3>
        <p class="soft">$unsafe{PageWords.html(say.gist(it.finalState(), 240))}</p>
        @if(it.unanswered() != null)<p class="loose"><span class="tag proposed">unanswered</span> ${say.gist(it.unanswered(), 140)}</p>@endif
        @if(it.failingCommand() != null)<p class="loose"><span class="tag rejected">failing</span> <code>${say.line(it.failingCommand().line(), 80)}</code></p>@endif
        @if(!it.todos().isEmpty())<p class="loose"><span class="tag">to do</span> ${say.gist(String.join("; ", it.todos()), 160)}</p>@endif
        <p class="outcome"><a href="${Address.to("/brief").with("project", it.project()).toString()}">What the next agent is told →</a></p>
      </article>
    @else
      @template.parts.empty(heading = "No conversations yet", text = @`Your next one will appear here. <a href="/connections">Import old history</a> to start with more.`)
    @endfor
  </section>
  <section>
    <h2>Recent decisions</h2>
    @if(page.recent().isEmpty())
      @template.parts.empty(heading = "Nothing decided yet", text = @`What you accept, reject or lay down in a conversation is noted here.`)
    @else
      <ul class="card rows">
        @for(var it : page.recent())
          <li data-item tabindex="-1">
            <p class="meta"><span class="tag ${it.status().toString()}">${it.status().toString()}</span><span>${it.project()}</span><span>${say.ago(it.time())}</span></p>
            <a class="cover" data-open href="${Address.decision(it.id())}">$unsafe{PageWords.html(say.gist(it.statement(), 150))}</a>
          </li>
        @endfor
      </ul>
    @endif
  </section>
</div>
