@import dev.loci.web.*
@param WhyScreen page
@param PageWords say
@param Address here
<header class="top"><h1>Ask</h1></header>
@template.parts.askTabs(why = true)
<form class="filters" action="/why" role="search">
  <label class="grow">File, line, commit or pull request
    <input type="search" name="target" value="${here.get("target")}" placeholder="src/db.ts:12, a commit's id, or #482" maxlength="700" required autofocus="${here.get("target").isEmpty()}" data-search>
  </label>
  @template.parts.projects(projects = page.projects(), chosen = page.project(), any = "")
  <button class="primary">Explain</button>
</form>
<section id="results" aria-label="Origins">
@if(!page.refusal().isEmpty())
  <p class="note failed">$unsafe{PageWords.message(page.refusal())}</p>
@elseif(page.result() == null)
  @template.parts.empty(heading = "Why is this code as it is?", text = @`Name some code, and Loci finds the conversation and the decisions behind it. A path starts at the top of the project, and a file's name is enough where only one has it.`)
@else
  @if(!page.result().checkout())
    <p class="note">No repository of ${page.result().project()} is on this computer. Loci can show the conversations that edited a file, made a commit or opened a pull request, but cannot trace lines.</p>
  @endif
  @for(var origin : page.result().origins())
    <article class="card" data-item tabindex="-1">
      <p class="meta"><b>${origin.client().title()} ${origin.evidence().inWords()}</b>@template.parts.code(state = origin.code())<span>${say.day(origin.time())}</span>
        @if(origin.commit() != null)<span><code>${origin.commit().id().substring(0, 8)}</code> ${origin.commit().subject()}</span>@endif</p>
      <h2><a data-open href="${Address.message(origin.sessionId(), origin.message())}">${say.gist(origin.title(), 120)}</a></h2>
      <div class="exchange">
        @for(var said : origin.said())
          <p class="${said.isPersons() ? "own" : null}"><a class="label" href="${Address.passage(origin.sessionId(), said.quote().source())}">${WhyScreen.label(said.part())} →</a>${said.isPersons() ? say.line(said.quote().quote(), 350) : say.gist(said.quote().quote(), 350)}</p>
        @endfor
      </div>
      @for(var decision : origin.decisions())
        <p class="outcome"><a href="${Address.decision(decision.id())}"><span class="tag ${decision.supersededBy() == null ? decision.status().toString() : "superseded"}">${decision.status().toString()}${decision.supersededBy() == null ? "" : ", since replaced"}</span> ${say.gist(decision.statement(), 160)}</a></p>
      @endfor
    </article>
  @else
    @template.parts.empty(heading = "No conversation is known to lie behind it", text = @`@for(var commit : page.result().commits().stream().limit(3).toList())It comes from <code>${commit.id().substring(0, 8)}</code>, “${commit.subject()}”. @else Check the name and the project.@endfor`)
  @endfor
  @if(page.result().total() > page.limit() && page.limit() < WhyScreen.MOST)
    @template.parts.more(address = here.with("limit", page.limit() + WhyScreen.STEP), label = "More of the " + page.result().total())
  @endif
@endif
</section>
