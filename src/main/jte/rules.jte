@import dev.loci.markup.Diff
@import dev.loci.rules.Rule
@import dev.loci.web.*
@param RulesScreen page
@param PageWords say
@param Address here
!{String back = here.with("project", page.project()).toString();}
@template.parts.decisionTabs(here = here)
@if(!page.project().isEmpty())
  <form class="filters" action="/rules" data-submit-on-change>@template.parts.projects(projects = page.projects(), chosen = page.project(), any = "")</form>
@endif
@if(!page.book().repeated().isEmpty())<h2>You keep saying</h2>@endif
@for(var habit : page.book().repeated())
  !{String panel = "habit-" + page.book().repeated().indexOf(habit);}
  <article class="card" data-item tabindex="-1">
    <h3>${habit.text()}</h3>
    <details class="more">
      <summary>${say.count(habit.times(), "time")} in ${say.count(habit.conversations(), "conversation")}</summary>
      @for(var quote : habit.quotes())
        <p class="cited"><a href="${Address.passage(quote.sessionId(), quote.source())}">${say.day(quote.time())}</a> ${quote.quote()}</p>
      @endfor
    </details>
    <form method="post" action="/remember">
      <input type="hidden" name="project" value="${page.project()}"><input type="hidden" name="kind" value="preference"><input type="hidden" name="back" value="${back}">
      <div class="filters" id="${panel}" hidden><label class="wide">In your words <input name="text" value="${habit.text()}" required></label></div>
      <div class="actions">
        <button data-key="c">Make it a rule <kbd>c</kbd></button>
        <button type="button" data-key="e" data-toggle="${panel}" aria-expanded="false">Reword <kbd>e</kbd></button>
      </div>
    </form>
  </article>
@endfor
<h2>Rules in force</h2>
@for(var rule : page.book().rules())
  <article class="card beside" data-item tabindex="-1">
    <div>
      <p class="meta">
        <span class="tag ${rule.source() == Rule.Source.MEMORY ? "memory" : "stated"}">${rule.source() == Rule.Source.MEMORY ? "memory" : "from a conversation"}</span>
        <span>${say.wing(rule.project())}${rule.personal() ? ", personal" : ""}</span><span>${say.day(rule.time())}</span>
      </p>
      <a class="rule" data-open href="${rule.source() == Rule.Source.MEMORY ? Address.memory(rule.id()) : Address.decision(rule.id())}">$unsafe{PageWords.html(rule.text())}</a>
      @if(rule.guard() != null)<p class="loose"><span class="tag accepted">guarded</span> It $unsafe{PageWords.html(rule.guard().inWords())}.</p>@endif
      @if(rule.proposedGuard() != null)<p class="loose"><span class="tag proposed">guard proposed</span> It $unsafe{PageWords.html(rule.proposedGuard().inWords())}, once you turn it on.</p>@endif
    </div>
    <a class="button" href="${Address.to("/guard").with("project", page.project()).with("id", rule.id()).toString()}">${rule.proposedGuard() != null ? "Review the guard" : rule.guard() != null ? "Change the guard" : "Guard it"}</a>
  </article>
@else
  @template.parts.empty(heading = "No rules are in force", text = @`A rule is a constraint or preference that you keep as a memory, or lay down firmly in a conversation.`)
@endfor
@if(!page.project().isEmpty())
  <h2>AGENTS.md</h2>
  @if(!page.refusal().isEmpty())
    <p class="soft">$unsafe{PageWords.message(page.refusal())}</p>
  @elseif(page.files().isEmpty())
    <p class="soft">The project's instruction files have nothing to add or take out.</p>
  @else
    <form class="card" method="post" action="/rules">
      <input type="hidden" name="project" value="${page.project()}"><input type="hidden" name="seen" value="${RulesScreen.fingerprint(page.files())}">
      @for(var file : page.files())<p><code>${file.path().toString()}</code></p>$unsafe{Diff.toHtml(file.diff())}@endfor
      <div class="actions"><button class="primary">Write this</button><span class="soft">Only Loci's own block changes. Personal rules stay out.</span></div>
    </form>
  @endif
@endif
