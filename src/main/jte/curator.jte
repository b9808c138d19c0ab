@import dev.loci.curate.Finding
@import dev.loci.web.*
@param CuratorScreen page
@param PageWords say
@param Address here
!{var health = page.found().health();}
<header class="top"><h1>Palace</h1></header>
@template.parts.palaceTabs(current = "curator")
<p class="meta">
  <b>Health ${health.score()} of 100</b><progress class="gauge" max="100" value="${health.score()}" aria-label="Health"></progress><span>${say.memories(health.memories())}</span>
  @for(var cause : health.deductions())<span>${cause.what()}: ${cause.count()}</span>@endfor
</p>
@for(var problem : page.found().unreadable().stream().limit(20).toList())<p class="note failed">${problem.toString()}</p>@endfor
@for(var proposal : page.proposals())
  <article class="card" data-item tabindex="-1">
    <p class="meta"><span class="tag proposed">${proposal.type().toString().replace('_', ' ')}</span></p>
    <p>${proposal.explanation()}</p>
    <div class="cabinet">@for(var memory : proposal.memories())@template.parts.drawer(memory = memory, say = say)@endfor</div>
    <form class="actions" method="post" action="/curator">
      <input type="hidden" name="id" value="${proposal.id()}">
      <button class="primary sentence" name="keep" value="first">${proposal.proposal()}</button>
      @if(proposal.memories().size() == 2)
        <button name="keep" value="second">Keep the second instead</button>
        @if(proposal.type() != Finding.Type.CONFLICT)<button name="keep" value="both">Keep both</button>@endif
      @endif
    </form>
  </article>
@else
  @template.parts.empty(heading = "Nothing to put right", text = @`The curator looks for duplicates, contradictions, broken links and faded memories. It changes nothing without your yes.`)
@endfor
@template.parts.pages(paging = page.paging(), here = here)
