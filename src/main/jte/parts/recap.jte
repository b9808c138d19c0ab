@import dev.loci.recap.Recap
@import dev.loci.web.*
@param Recap week
@param String heading = "Your last week of work"
@param PageWords say
!{var days = week.days(); int shown = Math.min(5, days.size());}
<div class="columns">
  <section hidden="${heading.isEmpty()}">
    <h2>${heading}</h2>
    @for(var day : days.subList(0, shown))@template.parts.recapDay(day = day, say = say)@endfor
    @if(shown < days.size())
      <details class="more">
        <summary>Earlier days</summary>
        @for(var day : days.subList(shown, days.size()))@template.parts.recapDay(day = day, say = say)@endfor
      </details>
    @endif
  </section>
  <section>
    <h2>Left open</h2>
    @for(var day : days)
      @for(var work : TodayScreen.open(day))
        <article class="card" data-item tabindex="-1">
          <p class="meta"><b>${day.project()}</b>@if(work.getFirst().branch() != null)<code>${work.getFirst().branch()}</code>@endif<span>${say.day(day.day())}</span></p>
          @for(var left : work)
            <p class="loose">
              <span class="tag ${left.reason() == Recap.Reason.FAILING ? "rejected" : "proposed"}">${left.reason() == Recap.Reason.TODOS ? "to do" : left.reason().toString()}</span>
              <a data-open href="${Address.shown(left.open())}">${say.line(left.text().replace("\n", left.reason() == Recap.Reason.TODOS ? "; " : " "), 160)}</a>
            </p>
          @endfor
          <div class="actions">@template.parts.copy(command = work.getFirst().resume())</div>
        </article>
      @endfor
    @endfor
    @if(days.stream().allMatch(day -> day.leftOpen().isEmpty()))
      @template.parts.empty(heading = "Nothing is left open", text = @`An unanswered request, a failing command, a to-do or an unmerged pull request would be here.`)
    @endif
  </section>
</div>
